from fractions import Fraction

from rules_core.calculators.across import odds_across


def test_success_against_each_dc(tharsis):
    check = tharsis.calculator("check")
    points = check.inputs["dc"].chart_points(10)
    odds = odds_across(check, check.inputs.read({"modifier": 2}), {}, "dc", points)["success"]
    assert list(odds) == list(range(5, 31))
    assert [odds[dc][True] for dc in (5, 12, 30)] == [
        Fraction(9, 10),
        Fraction(11, 20),
        Fraction(1, 20),
    ]


def test_without_a_range_it_keeps_near_the_value_and_within_the_limits(tharsis):
    assert tharsis.calculator("check").inputs["modifier"].chart_points(45) == range(35, 51)
