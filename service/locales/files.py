"""Reading one `.po` file, and refusing one that would fail in the middle of a game."""

import contextlib
import logging
import re
from collections.abc import Iterable
from gettext import NullTranslations
from pathlib import Path
from string import Formatter

import polib

from service.locales.plurals import PluralRule
from service.locales.tags import language_tag
from service.settings import SettingError

log = logging.getLogger(__name__)

# gettext allows `#comment` with no space, but polib doesn't.
_COMMENT_MARK = re.compile(r"^[ \t]*#(?:~\||[,:.~|])?+(?=\S)", re.MULTILINE)


class Translations(NullTranslations):
    """Several files' messages can stand together, since each plural keeps its own file's rule."""

    def __init__(self) -> None:
        super().__init__()
        self.singles: dict[str, str] = {}
        self.plurals: dict[str, tuple[dict[int, str], PluralRule]] = {}

    def add_lacking(self, other: "Translations") -> None:
        self.singles, self.plurals = other.singles | self.singles, other.plurals | self.plurals

    def gettext(self, message: str) -> str:
        return self.singles.get(message, message)

    def ngettext(self, one: str, many: str, count: int) -> str:
        with contextlib.suppress(LookupError):
            forms, rule = self.plurals[one]
            return forms[rule.form_for(count)]
        return super().ngettext(one, many, count)


def read_po_file(path: Path) -> tuple[str, Translations]:
    """The file's language tag, and its finished messages. Raises SettingError."""
    try:
        text = path.read_text(polib.detect_encoding(str(path)))
        entries = polib.pofile(_COMMENT_MARK.sub(r"\g<0> ", text))
        header = {name.lower(): value for name, value in entries.metadata.items()}
        if not header.get("language"):
            raise ValueError("its header names no Language")
        tag = language_tag(header["language"])
        return tag, _finished(entries, PluralRule(header.get("plural-forms", ""), tag), path)
    except Exception as error:
        why = " ".join(str(error).split())
        raise SettingError(f"Can't use the translation file {path}: {why}.") from None


def placeholders(message: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def _finished(entries: polib.POFile, rule: PluralRule, path: Path) -> Translations:
    finished = Translations()
    for entry in entries:
        if entry.obsolete or entry.fuzzy or entry.msgctxt:
            continue
        forms = rule.numbered(entry.msgstr_plural)
        if entry.msgstr:
            _check(entry, [entry.msgstr])
            finished.singles.setdefault(entry.msgid, entry.msgstr)
        elif forms.keys() >= set(rule.needed):
            _check(entry, forms.values())
            finished.plurals.setdefault(entry.msgid, (forms, rule))
            finished.singles.setdefault(entry.msgid, forms[rule.form_for(1)])
        elif forms:
            log.warning(
                "The plural at line %s of %s lacks a form, and isn't used.", entry.linenum, path
            )
    return finished


def _check(entry: polib.POEntry, translations: Iterable[str]) -> None:
    known = placeholders(entry.msgid) | placeholders(entry.msgid_plural)
    samples = dict.fromkeys(known | ({"count"} if entry.msgid_plural else set()), "")
    for text in translations:
        try:
            if placeholders(text) - samples.keys():
                raise ValueError
            text.format_map(samples)
        except (ValueError, LookupError):
            allowed = ", ".join(f"{{{name}}}" for name in sorted(samples)) or "none"
            raise ValueError(
                f"line {entry.linenum} has a wrong placeholder (allowed: {allowed})"
            ) from None
