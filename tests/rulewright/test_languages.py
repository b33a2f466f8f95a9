"""Any language tag is understood, and reaches each page."""

from pathlib import Path

import pytest
from lxml import html

from rules_core import RulesError
from rulewright.languages import language_of
from rulewright.phrases import all_phrases
from rulewright.translations import material_language, translated_phrases

NO_PDFS = "print: {pdfs: []}"
SETTINGS = "site_name: Shelf\nplugins: [rulewright]\n"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("EN", ("en", "en", "Latn", None, "ltr")),
        ("pt_br", ("pt-BR", "pt", "Latn", "BR", "ltr")),
        ("ZH-hans", ("zh-Hans", "zh", "Hans", None, "ltr")),
        ("zh-TW", ("zh-TW", "zh", "Hant", "TW", "ltr")),
        ("es-419", ("es-419", "es", "Latn", "419", "ltr")),
        ("sr-Latn", ("sr-Latn", "sr", "Latn", None, "ltr")),
        ("de-CH-1996", ("de-CH-1996", "de", "Latn", "CH", "ltr")),
        ("de-u-co-phonebk", ("de-u-co-phonebk", "de", "Latn", None, "ltr")),
        ("qaa", ("qaa", "qaa", "Latn", None, "ltr")),
        ("he", ("he", "he", "Hebr", None, "rtl")),
        ("iw", ("iw", "he", "Hebr", None, "rtl")),
        ("dv", ("dv", "dv", "Thaa", None, "rtl")),
        ("pa-PK", ("pa-PK", "pa", "Arab", "PK", "rtl")),
        ("az-Arab", ("az-Arab", "az", "Arab", None, "rtl")),
        ("ar-Latn", ("ar-Latn", "ar", "Latn", None, "ltr")),
    ],
)
def test_a_tag_in_any_spelling(typed, expected):
    assert language_of(typed) == expected


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("French", "For French, write `fr`."),
        ("jp", "For Japanese, write `ja`."),
        ("", "Write one such as `fr`, `pt-BR` or `zh-Hans`."),
        ("en-", "Write one such as `fr`, `pt-BR` or `zh-Hans`."),
        ("fr, de", "Write one such as `fr`, `pt-BR` or `zh-Hans`."),
    ],
)
def test_a_wrong_tag_gets_advice(typed, advice):
    with pytest.raises(RulesError) as raised:
        language_of(typed)
    assert str(raised.value) == f"'{typed}' is no language's code. {advice}"


def test_the_nearest_translation_is_in_the_same_script():
    nearest = {"pt-PT": "pt", "pt-BR": "pt-BR", "es-419": "es", "zh-CN": "zh", "zh-HK": "zh-Hant"}
    nearest |= {"sr-Latn": "sh", "no": "nb", "fil": "tl", "az-Arab": "en", "qaa": "en"}
    assert {tag: material_language(tag) for tag in nearest} == nearest


def test_only_real_phrases_are_translated():
    assert set(translated_phrases("fr")) < set(all_phrases())


def frame_of(path):
    page = html.parse(Path("site", path, "index.html")).getroot()
    return (
        page.get("lang"),
        page.body.get("dir"),
        page.get_element_by_id("rw-menu").get("aria-label"),
    )


def test_each_page_is_in_its_games_language_or_else_the_sites(write, run, monkeypatch):
    files = {
        "mkdocs.yml": SETTINGS + "theme: {name: material, language: fr}",
        "docs/a/game.yml": f"title: A\n{NO_PDFS}",
        "docs/b/game.yml": f"title: B\nlanguage: HE_il\n{NO_PDFS}",
        "docs/c/game.yml": f"title: C\nlanguage: en\n{NO_PDFS}",
        "docs/d/game.yml": f"title: D\nwords: {{Contents: Sommaire}}\n{NO_PDFS}",
    }
    monkeypatch.chdir(write(files))
    assert run("build")[0] == 0
    assert [frame_of(path) for path in ["", *"abcd"]] == [
        ("fr", "ltr", "Table des matières"),
        ("fr", "ltr", "Table des matières"),
        ("he-IL", "rtl", "תוכן העניינים"),
        ("en", "ltr", "Contents"),
        ("fr", "ltr", "Sommaire"),
    ]


def test_a_wrong_tag_is_reported_at_its_line(publish_game):
    [problem] = publish_game(game="language: German").problems
    assert problem == "game.yml:2: 'German' is no language's code. For German, write `de`."


@pytest.mark.parametrize(("typed", "tag"), [("no", "no"), ("custom", "en")])
def test_a_sites_language_may_be_false_to_yaml_or_the_authors_own(
    write, run, monkeypatch, typed, tag
):
    files = {
        "mkdocs.yml": SETTINGS + f"theme: {{name: material, custom_dir: own, language: {typed}}}",
        "own/partials/languages/custom.html": "{% macro t(key) %}{% endmacro %}",
        "docs/index.md": "# Home",
    }
    monkeypatch.chdir(write(files))
    assert run("build")[0] == 0
    assert frame_of("")[0] == tag
