import copy
import pickle
from fractions import Fraction

import pytest

from rules_core.formula import Formula
from rules_core.values import plain, read_number, show, stored_number


@pytest.mark.parametrize("typed", ["19.99", "1.50", "2.00", "0.0004", ".5", "−1.250"])
def test_a_decimal_prints_as_typed_wherever_it_has_been(typed):
    number = read_number(typed)
    copies = [copy.deepcopy(number), pickle.loads(pickle.dumps(number))]
    for each in (number, *copies, read_number(number), stored_number(plain(number))):
        assert (show(each), each) == (typed, Fraction(typed.replace("−", "-")))


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("3 * 19.99", "59.97"),
        ("1.50 * 3", "4.50"),
        ("0.1 + 0.2", "0.3"),
        ("0.1 + 0.2 == 0.3", "yes"),
        ("1 - 1.25", "−0.25"),
        ("-0.50", "−0.50"),
        ("5.00 / 2", "2.50"),
        ("0.5 / 4", "0.125"),
        ("1/2 + 0.25", "0.75"),
        ("1.1 ** 2", "1.21"),
        ("max(0.50, 1/3)", "0.50"),
        ("0.25 * 8", "2"),
        ("floor(7.5)", "7"),
        ("0.5 * 2/3", "⅓"),
        ("2/3", "⅔"),
        ("19/2", "9½"),
    ],
)
def test_sums_are_exact_and_keep_the_form_of_their_numbers(formula, shown):
    assert show(Formula(formula)({})) == shown


@pytest.mark.parametrize(("factor", "total"), [("1.5", 4), ("3/2", 4), ("2.0", 6), ("-0.5", -2)])
def test_a_decimal_can_go_into_dice(make_game, factor, total):
    game = make_game("""
        calculators:
          hit:
            inputs: {factor: {type: fraction}}
            steps: {damage: {roll: "floor(1d6 * {{ factor }})"}}
    """)
    assert game.run("hit", {"factor": factor}, dice=[3]).values["damage"] == total
