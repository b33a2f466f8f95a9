import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core import RulesError
from rules_core.decimals import read_decimal
from rules_core.formula import Formula
from rules_core.values import Record

SCOPE = {"a": 7, "b": 2, "empty": None, "word": "high", "roll": Record(total=11)}
REFUSALS = json.loads((Path(__file__).parents[1] / "cases/formula-refusals.json").read_bytes())


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("floor(72 * (1 + 2/3))", 120),
        ("a / b", Fraction(7, 2)),
        ("6 / b", 3),
        ("-a // b", -4),
        ("0.1 + 0.2", read_decimal("0.3")),
        ("round(5/2)", 3),
        ("round(-5/2)", -2),
        ("ceil(a / b)", 4),
        ("b ** -2", Fraction(1, 4)),
        ("a − b × 2", 3),
        ("1 < b < a", True),
        ("true + true", 2),
        ("a and b", True),
        ("given(empty) and empty > 3", False),
        ("a if word in ('high', 'low') else b", 7),
        ("roll.total + 1", 12),
        ("signed(b)", "+2"),
    ],
)
def test_value(text, value):
    result = Formula(text)(SCOPE)
    assert (result, type(result)) == (value, type(value))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("a / (b - 2)", "divides by zero"),
        ("empty + 1", r"given\(empty\)"),
        ("word * 1000", "needs a number"),
        ("wrod", "Did you mean 'word'"),
        ("flor(a)", "Did you mean 'floor'"),
        ("max(a", "YAML cuts a formula at each comma"),
        ("2d6 + a", "Dice belong in a step"),
        ("a = b", "write =="),
        ("max(a)", "two or more"),
        ("b ** (1/2)", "whole number"),
        ("__import__('os')", "no function"),
        ("a.__class__", "needs a number"),
        ("[x for x in word]", "not something that a formula can do"),
    ],
)
def test_refusal_names_the_cause(text, advice):
    with pytest.raises(RulesError, match=advice):
        Formula(text)(SCOPE)


@pytest.mark.parametrize("case", REFUSALS, ids=lambda case: case["cause"])
def test_huge_and_deep_formulas_are_refused(case):
    text = "".join(piece * times for piece, times in case["pieces"])
    with pytest.raises(RulesError, match=case["says"]):
        Formula(text)({})


PIECES = [
    *SCOPE,
    "roll.total",
    "0",
    "1",
    "1/3",
    "'x'",
    "(",
    ")",
    ",",
    "+",
    "-",
    "*",
    "/",
    "//",
    "%",
    "**",
    "<",
    "==",
    "in",
    "not",
    "and",
    "if",
    "else",
    *(f"{name}(" for name in ("max", "floor", "len", "abs", "round", "signed")),
]


@settings(derandomize=True, max_examples=400)
@given(st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=7).map(" ".join))
def test_any_text_gives_a_value_or_a_refusal(text):
    try:
        value = Formula(text)(SCOPE)
    except RulesError as error:
        assert "can't work" in str(error)
    else:
        assert value is None or isinstance(value, int | Fraction | str | Record | tuple)
