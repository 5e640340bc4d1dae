"""The languages that the service speaks: its own, its games', and the operator's."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from service.engine.game import AnyGame
from service.engine.language import ENGLISH, Language
from service.locales.files import Translations, read_po_file
from service.locales.tags import broader, in_full, language_tag, nearest
from service.settings import SettingError

SHIPPED = Path(__file__).parent

File = tuple[str, Translations]  # A language tag, and its messages.


class Languages:
    def __init__(self, games: Sequence[AnyGame], locale_dir: str = "") -> None:
        """Raises SettingError for a file that is broken."""
        folders = [SHIPPED, *(game.locale_folder for game in games if game.locale_folder)]
        if locale_dir:
            folders.insert(0, Path(locale_dir))
        by_folder = [_files_in(folder) for folder in folders]
        self.tags = tuple(sorted({"en", *(tag for files in by_folder for tag, _ in files)}))
        self._by_tag = {tag: self._language(tag, by_folder) for tag in self.tags}
        self.english = self._by_tag["en"]  # With any rewording of the operator's.

    def find(self, asked: str) -> Language:
        """`es-MX` finds `es` unless a file is for Mexico. An unknown language gets English."""
        for name in broader(asked.strip()[:35].replace("_", "-")):
            with contextlib.suppress(ValueError):
                tag = language_tag(name)
                return self._by_tag.get(tag) or self._by_tag[nearest(tag, self.tags) or "en"]
        return self.english

    def _language(self, tag: str, by_folder: list[list[File]]) -> Language:
        """The first file that has a message wins, and reworded English comes last."""
        chosen = [
            messages
            for near in (*broader(tag), "en")
            if near in self.tags
            for files in by_folder
            for messages in _meant_for(near, files)
        ]
        merged = Translations()
        for each in chosen:
            merged.add_lacking(each)
        return Language(tag, merged) if chosen else ENGLISH


def _files_in(folder: Path) -> list[File]:
    """Less hidden ones, such as the `._fr.po` that macOS leaves beside `fr.po`."""
    if not (paths := sorted(folder.rglob("[!.]*.po"))):
        raise SettingError(f"The locale folder {folder} holds no .po file.")
    return [read_po_file(path) for path in paths]


def _meant_for(tag: str, files: list[File]) -> list[Translations]:
    """For `es`, those that say `es`, and then those that say `es-ES`."""
    exact_first = sorted(files, key=lambda file: file[0] != tag)
    return [messages for own, messages in exact_first if in_full(own) == in_full(tag)]
