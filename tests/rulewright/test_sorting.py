"""Names and values go in the order of the game's language."""

import os
import subprocess
import sys

import pytest

from macros.sorting import by_first_letter, in_order


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", "–2 | −1½ | -1 | 0 | ⅛ | ¼ | 1/3 | ½ | .75 | 1 | 1½ | 1 2/3 | +2 | 10"),
        ("en", "0,125 | 1.250 | 5 | 90 feet | 1,000 feet | 1.200,5 | 1,000,000 | Touch"),
        ("en", "1d4 | 1d10 | 2-5 | 2-10 | level 2 | Level 10"),
        ("en", "Æther | Ale | “Bolt” | Fire Wall | Fireball"),
        ("fr", "0,125 | 1,250 | 5 | 1\u202f000 | Cœur | Corde | Débat | Dessin | Écu | Effroi"),
        ("de", "1,250 | 900 | 1.000 | Ärger | Axt | Maß | Mast"),
        ("sv", "Vind | Yxa | Zon | Ånger | Älg | Örn"),
        ("es-419", "Nube | Ñandú | Oso"),
        ("cs", "Cíl | Čas | Hůl | Chlad | Ikona"),
        ("pl", "Lis | Łuk | Mag"),
        ("ru", "Еда | Ёж | Жар | Яд"),
        ("ja", "２ | １０ | あめ | イヌ | うま"),
        ("zh-Hans", "盾 | 火 | 剑 | 中毒"),
        ("qya", "Älg | Zon"),
    ],
)
def test_texts_sort_as_the_language_has_them(language, texts):
    expected = texts.split(" | ")
    assert in_order(expected[::-1], language) == expected


@pytest.mark.parametrize(
    ("language", "groups"),
    [
        ("fr", {"#": ["+1 Avance"], "E": ["Écu", "effroi"], "O": ["Œil", "« Ombre »"]}),
        ("sv", {"A": ["Arm"], "Z": ["Zon"], "Å": ["Ånger"], "Ä": ["Älg"]}),
        ("cs", {"C": ["Cíl"], "H": ["Hůl"], "Ch": ["Chlad"]}),
        ("tr", {"I": ["ışık"], "I\u0307": ["iksir", "İz"]}),
        ("th", {"ก": ["กำลัง", "เกราะ"], "ว": ["เวท"]}),
        ("ja", {"カ": ["カード", "ガード"], "…": ["気絶", "毒"]}),
    ],
)
def test_an_index_has_the_languages_letters(language, groups):
    names = [name for group in groups.values() for name in group]
    assert list(by_first_letter(names[::-1], language).items()) == list(groups.items())


def test_the_machines_locale_makes_no_difference():
    code = "from macros.sorting import *; print(in_order(['Z', '\\xc4'], 'qya').index('Z'))"
    swedish = os.environ | {"LC_ALL": "sv_SE.UTF-8", "LANG": "sv_SE.UTF-8"}
    assert subprocess.check_output([sys.executable, "-c", code], env=swedish, text=True) == "1\n"


def test_a_games_glossary_lists_filters_and_pages_follow_its_language(publish_game):
    files = {"s.csv": "name,sort\nÅska,Ånga\nZon,Zink", "ånger.md": "Ett", "zoo.md": "Två"}
    rules = "language: sv\nterms: {a: {name: Åra, text: A}, b: {name: Zebra, text: B}}\n"
    site = publish_game(files, rules + "collections: {s: {from: s.csv, filters: sort}}")
    listed = site.pages["g/s/"].body
    assert listed.xpath(".//tbody//a/text()") == ["Zon", "Åska"]
    assert listed.xpath(".//option/text()")[1:] == ["Zink", "Ånga"]
    assert site.pages["g/glossary/"].body.xpath(".//@data-entry") == ["term:b", "term:a"]
    assert [path for path in site.pages if path in ("g/zoo/", "g/ånger/")] == ["g/zoo/", "g/ånger/"]
