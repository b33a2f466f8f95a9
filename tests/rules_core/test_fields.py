from fractions import Fraction

import pytest

from rules_core import RulesError
from rules_core.values import read_number


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("+2", 2),
        (" −2 ", -2),
        ("010", 10),
        ("2.5", Fraction(5, 2)),
        (0.1, Fraction(1, 10)),
        ("5/2", Fraction(5, 2)),
        ("-2 1/2", Fraction(-5, 2)),
        ("2½", Fraction(5, 2)),
        ("⅔", Fraction(2, 3)),
    ],
)
def test_numbers_as_people_type_them(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize(
    "typed", ["", "two", "1,000", "1/0", "1e9", "2 5", True, None, float("nan"), [1]]
)
def test_what_is_no_number(typed):
    assert read_number(typed) is None


@pytest.mark.parametrize(
    ("calculator", "inputs", "field", "message"),
    [
        ("check", {"modifer": 1}, "modifer", "no input called 'modifer'. Did you mean 'modifier'"),
        ("check", {"modifier": 51}, "modifier", "Modifier must be a whole number from −20 to 50"),
        ("check", {"modifier": "1/2"}, "modifier", "whole number"),
        ("check", {"modifier": True}, "modifier", "whole number"),
        ("check", {"dc": ""}, "dc", "DC must be"),
        ("check", {"dc": None}, "dc", "DC must be"),
        ("check", {"possible": "perhaps"}, "possible", "yes or no"),
        ("check", {"conditions": ["blnd"]}, "conditions", "Did you mean 'blind'"),
        ("check", {"conditions": 3}, "conditions", "must be a list"),
        ("contest", {"in_place": "c"}, "in_place", "one of neither, a, b"),
        (
            "round_end",
            {"conditions": "poisoned", "poison_share": "1/2"},
            "poison_share",
            "1/20 to ¼",
        ),
        ("party_rest", {"stretches": [{}, {"hours": -1}]}, "stretches.1.hours", "Hours must be"),
        ("party_rest", {"stretches": [{}] * 201}, "stretches", "at most 200"),
    ],
)
def test_bad_input_is_refused_by_name(tharsis, calculator, inputs, field, message):
    for ask in (tharsis.run, tharsis.odds):
        with pytest.raises(RulesError, match=message) as refusal:
            ask(calculator, inputs)
        assert refusal.value.field == field


@pytest.mark.parametrize(
    "typed",
    [
        ["off-balance", "prone"],
        "Off-balance, PRONE",
        ("prone", "off-balance", "prone"),
        {"prone", "off-balance"},
    ],
)
def test_conditions_by_id_or_name_count_once(tharsis, typed):
    assert tharsis.run("conditions", {"conditions": typed}).results["defense"] == -6


def test_an_unknown_switch_is_refused(tharsis):
    with pytest.raises(RulesError, match=r"no switch called 'contest_natural'\. Did you mean"):
        tharsis.run("contest", switches={"contest_natural": True})


def test_a_share_can_be_a_percentage_but_a_count_cannot(tharsis):
    assert (
        tharsis.run("round_end", {"conditions": "poisoned", "poison_share": "12.5 %"}).results[
            "damage"
        ]
        == 12
    )
    with pytest.raises(RulesError, match="whole number"):
        tharsis.run("check", {"dc": "100%"})


def test_a_suggestion_keeps_to_its_fields_limits(make_game):
    game = make_game("calculators: {c: {inputs: {a: {}, b: {suggest: a / 2}}, steps: {x: b}}}")
    assert game.run("c", {"a": 6}).results == {"x": 3}
    with pytest.raises(RulesError, match="B must be a whole number"):
        game.run("c", {"a": 7})


def test_an_input_that_counts_for_nothing_is_not_refused(tharsis):
    inputs = {"conditions": "lingering-harm", "lingering": 3, "poison_share": "lots"}
    assert tharsis.run("round_end", inputs).results["damage"] == 3
