"""Files as translators' tools write them, and the language that each tag then finds."""

import subprocess
import sys

import pytest
from langcodes import language_distance

from service.engine.language import plural
from service.games import built_in_games
from service.locales.loading import Languages
from service.locales.messages import as_po, template
from service.settings import SettingError
from tests.support.processes import ROOT

PASS = 'msgid "Pass"\nmsgstr "Passé"\n'
SHOTS = 'msgid "{count} shot"\nmsgid_plural "{count} shots"\n'


def po(language, body=PASS, header=""):
    return f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n{header}\n{body}'


def loaded(folder, *files, encoding="utf-8"):
    for number, text in enumerate(files):
        (folder / f"{number}.po").write_bytes(text.encode(encoding))
    return Languages([], str(folder))


def shots(language, count):
    return language.say(plural("{count} shot", "{count} shots", count))


def test_the_untouched_file_of_our_recipe_changes_nothing(tmp_path, caplog):
    games = built_in_games()
    messages = template(games)
    (tmp_path / "lastcall.pot").write_bytes(as_po(messages))
    recipe = ["init", "--input-file", "lastcall.pot", "--locale", "es", "--output-file", "es.po"]
    pybabel = [sys.executable, "-m", "babel.messages.frontend"]
    subprocess.run([*pybabel, *recipe], cwd=tmp_path, check=True, capture_output=True)
    ours, theirs = (
        Languages(games, folder).find("es").translations for folder in ("", str(tmp_path))
    )
    plurals = [(*m.id, count) for m in messages if m.pluralizable for count in (1, 2)]
    assert plurals
    assert [theirs.ngettext(*each) for each in plurals] == [ours.ngettext(*e) for e in plurals]
    assert theirs.gettext("Pass") == "Pasar"
    assert caplog.messages == []


@pytest.mark.parametrize("second", ['msgstr[1] ""\n', ""])
def test_a_half_filled_plural_stays_as_it_was_with_a_warning(tmp_path, caplog, second):
    german = loaded(tmp_path, po("de", SHOTS + 'msgstr[0] "ein Kurzer"\n' + second)).find("de")
    shipped = Languages([]).find("de")
    assert [shots(german, count) for count in (1, 2)] == [shots(shipped, n) for n in (1, 2)]
    assert shots(german, 2) != "2 shots"
    (warning,) = caplog.messages
    assert f"line 5 of {tmp_path / '0.po'}" in warning


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + po("fr"),
        po("fr", PASS + '\n#~| msgid "a"\n#~ msgid "b"\n#~ msgstr "c"\n'),
        po("fr", header='"PO-Revision-Date: 2024-01-31\\n"\n'),
        po("fr", header='"Content-Type: text/plain; charset=CHARSET\\n"\n'),
        po("fr").replace("\n", "\r\n"),
        po("fr").replace("Language:", "language:"),
        po("fr", "#a comment\n#.another\n#:a.py\n" + PASS + '\n#~msgid "b"\n#~msgstr "c"\n'),
        po("fr", '#,fuzzy\nmsgid "Pass"\nmsgstr "{wrong}"\n\n' + PASS),
        po("fr", 'msgid "Deal"\nmsgstr "Say \\"go\\""\n\n' + PASS),
        po("fr", PASS + '\nmsgid "Pass"\nmsgstr "A second time"\n'),
        po("fr", 'msgctxt "a mountain"\nmsgid "Pass"\nmsgstr "Col"\n\n' + PASS),
    ],
)
def test_a_real_file_loads(tmp_path, text):
    assert loaded(tmp_path, text).find("fr").say("Pass") == "Passé"


def test_the_file_that_the_docs_show_rewords_the_english(tmp_path):
    page = (ROOT / "docs/languages.md").read_text(encoding="utf-8")
    shown = page.partition("```po\n")[2].partition("```")[0]
    assert loaded(tmp_path, shown).find("en").say("Pass") == "Knock"


def test_a_file_in_latin_1_loads(tmp_path):
    text = po("fr", header='"Content-Type: text/plain; charset=ISO-8859-1\\n"\n')
    assert loaded(tmp_path, text, encoding="latin-1").find("fr").say("Pass") == "Passé"


@pytest.mark.parametrize(
    ("header", "tag", "asked"),
    [
        ("fr_FR", "fr-FR", "fr"),
        ("fr_FR", "fr-FR", "fr-CA"),
        ("fr_FR.UTF-8", "fr-FR", "FR_fr"),
        ("zh_Hant_TW", "zh-Hant-TW", "zh-TW"),
        ("zh_CN", "zh-CN", "zh-Hans"),
        ("sr@latin", "sr-Latn", "sr-Latn-RS"),
        ("sr_RS@latin", "sr-Latn-RS", "sr_RS@latin"),
        ("ca@valencia", "ca-valencia", "ca"),
        ("it_IT@euro", "it-IT", "it-IT-u-co-phonebk"),
        ("iw", "iw", "he"),
        ("en@pirate", "en-pirate", "en-Pirate"),
        ("en@shaw", "en-Shaw", "en-Shaw-GB"),
        ("nb", "nb", "no"),
        ("nb_NO", "nb-NO", "no-NO"),
        ("no", "no", "nb"),
    ],
)
def test_a_file_is_listed_under_a_valid_tag_and_found_by_a_near_one(tmp_path, header, tag, asked):
    languages = loaded(tmp_path, po(header))
    assert set(languages.tags) == {"de", "en", "es", tag}
    assert (languages.find(asked).tag, languages.find(asked).say("Pass")) == (tag, "Passé")


def test_the_scripts_and_regions_of_an_unspoken_language_take_no_memory():
    languages, remembered = Languages([]), language_distance._DISTANCE_CACHE
    languages.find("fi")
    before = len(remembered)
    for asked in ("fi-SE", "fi-Cyrl", "fi-Grek-BR"):
        assert languages.find(asked).tag == "en"
    assert len(remembered) == before


def test_the_nearest_of_several_is_found(tmp_path):
    languages = loaded(
        tmp_path, *map(po, ["zh", "zh_TW", "es_MX", "en_GB", "de@formal", "sr@latin"])
    )
    right = {"zh-HK": "zh-TW", "zh-Hant": "zh-TW", "zh-SG": "zh", "es-AR": "es", "en-AU": "en"}
    right |= {"de-AT": "de", "de-formal": "de-formal", "es-MX-x-bar": "es-MX", "hr": "en"}
    right |= dict.fromkeys(["", "-", "@", "und", "x-y", "é", "\0", "a" * 99, "1-2-3", "*"], "en")
    assert {asked: languages.find(asked).tag for asked in right} == right


def saying(word):
    return f'msgid "Pass"\nmsgstr "{word}"\n'


def said(languages, *tags):
    return [languages.find(tag).say("Pass") for tag in tags]


@pytest.mark.parametrize("name", ["en@shaw", "en@quot", "en_GB", "en@pirate"])
def test_another_kind_of_english_leaves_plain_english_alone(tmp_path, name):
    assert said(loaded(tmp_path, po(name)), "en", "en-US", "xx", name) == [*["Pass"] * 3, "Passé"]


@pytest.mark.parametrize("name", ["sr@Latn", "sr@latin", "sr_Latn", "sr_RS.UTF-8@latin"])
def test_each_script_of_serbian_keeps_its_own_file(tmp_path, name):
    languages = loaded(tmp_path, po("sr", saying("Даље")), po(name, saying("Dalje")))
    assert said(languages, "sr", "sr-Cyrl", "sr-Latn", name) == ["Даље", "Даље", "Dalje", "Dalje"]


def test_a_hosts_file_for_a_languages_usual_country_comes_before_ours(tmp_path):
    languages = loaded(tmp_path, po("es_ES", saying("Paso")), po("de_AT", saying("Weiter")))
    assert said(languages, "es", "es-ES", "es-AR", "de-AT") == ["Paso", "Paso", "Paso", "Weiter"]
    assert said(languages, "de") == said(Languages([]), "de")
    assert languages.find("es").say("Rematch") == Languages([]).find("es").say("Rematch")


def test_of_a_hosts_two_files_the_one_with_the_very_tag_comes_first(tmp_path):
    languages = loaded(tmp_path, po("es_ES", saying("Paso")), po("es", saying("Nada")))
    assert said(languages, "es", "es-ES") == ["Nada", "Paso"]


@pytest.mark.parametrize(
    "header",
    [
        "",
        '"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n',
        '"Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n',
        '"plural-forms: nplurals = 2; plural = n>1\\n"\n',
    ],
)
def test_french_needs_only_two_plural_forms(tmp_path, caplog, header):
    forms = 'msgstr[0] "{count} verre"\nmsgstr[1] "{count} verres"\n'
    french = loaded(tmp_path, po("fr_FR", SHOTS + forms, header)).find("fr")
    assert [shots(french, count) for count in (0, 1, 2)] == ["0 verre", "1 verre", "2 verres"]
    assert caplog.messages == []


def test_polish_needs_three(tmp_path, caplog):
    forms = 'msgstr[0] "{count} kieliszek"\nmsgstr[1] "{count} kieliszki"\n'
    assert shots(loaded(tmp_path, po("pl", SHOTS + forms)).find("pl"), 5) == "5 shots"
    assert "lacks a form" in caplog.text


def test_a_hidden_file_is_passed_over(tmp_path):
    (tmp_path / "._0.po").write_bytes(b"\0\5\x16\7\0\2\0\0Mac OS X\xff")
    assert said(loaded(tmp_path, po("fr")), "fr") == ["Passé"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (po("Slovak"), "'Slovak' isn't a language's code, such as fr"),
        (po("Brazilian Portuguese"), "'Brazilian Portuguese' isn't a language's code"),
        (po("en@x"), "'en@x' isn't a language's code"),
        (po("fr", header='"Plural-Forms: nplurals=two;\\n"\n'), "Plural-Forms must be a rule"),
        (po("fr", header='"Plural-Forms: nplurals=2; plural=n/0;\\n"\n'), "must be a rule"),
        (po("fr", saying('Dire "non" !')), "(line 6): unescaped double quote"),
    ],
)
def test_a_faulty_file_is_refused_with_its_name_and_the_cause(tmp_path, text, why):
    with pytest.raises(SettingError, match=r"0\.po") as refused:
        loaded(tmp_path, text)
    assert why in str(refused.value)
