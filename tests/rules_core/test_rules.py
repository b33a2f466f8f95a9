import json
from fractions import Fraction
from pathlib import Path

import pytest

from rules_core import Game
from rules_core.rules import Detail, InputRule, Look, Rules

RELEASED = json.loads((Path(__file__).parents[1] / "cases/rules-format-1.json").read_bytes())


@pytest.mark.parametrize("id", ["tharsis", "one-hero"])
def test_the_browser_loads_the_rules_that_the_publisher_read(games, id):
    rules = games[id].rules
    loaded = Rules.from_json(json.loads(json.dumps(rules.to_json())))
    assert loaded == rules.replace(include=[])


def test_rules_saved_in_format_1_open_whole():
    game = Game(RELEASED)
    answer = game.run("shoot", {"rank": 3, "conditions": "dizzy"}, dice=[9])
    assert (answer.outcome, answer.results["wound"]) == ("A hit", "Graze")
    assert answer.working == ["9 on the die, +3 rank, −2 Dizzy = 10"]
    assert game.odds("shoot", switches={"ties_miss": True})["hit"][True] == Fraction(1, 2)
    assert game.spec["conditions"]["dizzy"]["text"] == "The room spins."
    assert holds(game.spec, RELEASED)


def holds(new, old):
    """Whether `new` has all of `old`. It may also have keys that were added to the format since."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old, strict=False))
    return new == old


def test_a_key_that_is_absent_has_its_default_and_an_unknown_one_is_ignored():
    rules = Rules.from_json({"title": "T", "mood": "grim", "look": {"logo": "a.svg"}})
    assert (rules.language, rules.look) == ("en", Look(logo="a.svg"))
    assert "mood" not in rules.to_json()


def test_a_keyword_is_an_attribute_with_an_underscore():
    detail = Detail.from_json({"for": ["dizzy"], "fields": {"a": {"if": "b"}}})
    assert (detail.for_, detail.fields) == (["dizzy"], {"a": InputRule(if_="b")})
    assert detail.to_json()["fields"]["a"]["if"] == "b"


def test_changing_the_json_changes_neither_the_game_nor_a_default():
    game = Game({"format": 1, "title": "T"})
    game.spec["pages"].append("a.md")
    assert game.rules.pages == Rules(title="Another").pages == []
