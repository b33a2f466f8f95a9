"""A game's letter for dice works wherever dice are written, and is how they are shown."""

import json

import pytest

from rules_core import RulesError, odds
from rules_core.browser import Tab
from rules_core.dice import parse
from rulewright import load_game

GAME = """
language: de
numbers: {schaden: 1W4}
joined_dice: highest
tables:
  wetter: {title: Wetter, roll: W2, columns: [W2, Himmel], rows: [[1, Sonne], [2, Regen]]}
calculators:
  hieb: {steps: {a: {roll: 2W6}, b: {roll: "d6 + {{ schaden }}"}, summe: a + b}}
"""
PAGE = '{{ table("wetter") }}\n\nAxt (W8+W8), Biss 7 (2W6).'


@pytest.mark.parametrize(
    ("typed", "letters", "shown", "same_as"),
    [
        ("2w6 + d4[Feuer und Wind]", "W", "2w6 + W4[Feuer und Wind]", "2d6+d4"),
        ("4k6k3", "k", "4k6k3", "4d6kh3"),
        ("4d6d1", "k", "4k6d1", "4d6dl1"),
        ("2Д6х10", "кд", "2к6х10", "2d6*10"),
        ("4WF + W%", "W", "4WF + W%", "4dF+d100"),
        ("max(m6, 2)", "m", "max(m6, 2)", "max(d6, 2)"),
        ("２Ｄ６＋१", "d", "２Ｄ６＋१", "2d6+1"),
        ("d6+٣", "d", "d6+٣", "d6+3"),
    ],
)
def test_dice_are_read_and_shown_with_the_games_letter(typed, letters, shown, same_as):
    expression = parse(typed, letters)
    assert expression.text == shown
    assert dict(odds(expression)) == dict(odds(same_as))


def test_a_mistake_is_worded_with_the_letter():
    with pytest.raises(RulesError, match="after the 'W', as in 2W6"):
        parse("2W", "W")


def test_a_german_game_has_its_letter_everywhere(publish_game):
    site = publish_game({"p.md": PAGE}, GAME)
    buttons = site.pages["g/p/"].body.xpath(".//button[@data-is='dice']")
    assert [each.text for each in buttons] == ["W2", "W8+W8", "2W6"]
    assert site.pages["g/dice/"].body.xpath(".//input[@name='b']/@value") == ["4W6kh3"]

    game = load_game("g")
    answer = game.run("hieb", dice=[1, 2, 3, 4])
    assert [throw.roll.expression.text for throw in answer.throws] == ["2W6", "W6 + 1W4"]
    tab = Tab()
    tab.load("g", json.dumps(game.spec))
    request = {"ask": "roll", "rules": "g", "expression": buttons[1].get("data-means")}
    assert json.loads(tab.answer(json.dumps(request)))["log"][0]["title"] == "max(W8, W8)"
    request = {"ask": "compare", "rules": "g", "inputs": {"a": "3w6"}}
    assert "three W6" in json.loads(tab.answer(json.dumps(request)))["before_roll"]


def test_zero_is_the_highest_face_of_a_die_with_any_letter(make_game):
    game = make_game("""
        language: de
        tables:
          fund: {title: Fund, roll: W10, columns: [W10, Fund], rows: [[1-9, Staub], [0, Gold]]}
    """)
    assert game.tables["fund"].look_up(10, None) == "Gold"
