from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

import pytest

import rules_core
from rules_core import RulesError, TooMuchWorkError
from rules_core.calculators.joint import JointTable


def by_rolling_everything(game, calculator, inputs, sides):
    """The odds, from running the calculator on every sequence of faces that it asks for."""
    chances = defaultdict(Counter)
    waiting = [[]]
    for faces in waiting:
        try:
            answer = game.run(calculator, inputs, dice=faces)
        except RulesError as error:
            assert "needs another die" in str(error)
            waiting += [[*faces, face] for face in range(1, sides + 1)]
        else:
            for name, value in answer.results.items():
                chances[name][value] += Fraction(1, sides ** len(faces))
    return chances


@pytest.mark.parametrize(
    ("calculator", "inputs"),
    [
        ("ability", {"gear": True, "modifier": 3}),
        ("attack", {"damage": 7, "conditions": ["diseased"], "target_conditions": ["stunned"]}),
        ("contest", {"a_modifier": 1, "in_place": "b"}),
        ("defend", {"damage": 4}),
    ],
)
def test_odds_equal_every_roll(tharsis, calculator, inputs):
    assert tharsis.odds(calculator, inputs) == by_rolling_everything(
        tharsis, calculator, inputs, 20
    )


def test_dice_that_depend_on_dice(make_game):
    game = make_game("""
        calculators:
          c:
            steps:
              count: {roll: d3}
              hoard: {pool: "{{ count }}d3", ask: {best: highest, same: matching}}
              bonus: {roll: d3, if: hoard.same > 1}
              total: hoard.best + (bonus if given(bonus) else 0)
            results: [count, bonus, total]
    """)
    assert game.odds("c") == by_rolling_everything(game, "c", {}, 3)


def test_states_merge_so_that_twelve_rolls_in_a_row_are_easy(make_game):
    steps = "".join(f"r{n}: {{roll: d10}}, s{n}: s{n - 1} + r{n}, " for n in range(1, 13))
    game = make_game(f"calculators: {{c: {{steps: {{s0: '0', {steps}}}}}}}")
    assert game.odds("c")["s12"] == dict(rules_core.odds("12d10"))


@pytest.mark.parametrize("dice", ["12d6", "12d10", "12d10>=8", "12d10kh5"])
def test_a_contest_between_pools_of_twelve(make_game, dice):
    game = make_game(
        f"calculators: {{c: {{steps: {{a: {{roll: {dice}}}, b: {{roll: {dice}}}, lead: a - b}}}}}}"
    )
    assert game.odds("c")["lead"] == dict(rules_core.odds(f"{dice} - {dice}"))


def test_bands_come_in_the_order_written(tharsis):
    assert list(tharsis.odds("contest")["winner"]) == ["a", "b", "stalemate"]


def test_independent_dice_stay_apart_until_they_are_read_together(make_game):
    game = make_game("""
        calculators:
          c:
            steps:
              a: &die {roll: d1000}
              b: *die
              c: *die
              a_high: a > 500
              b_high: b > 500
              c_high: c > 500
              all_high: a_high and b_high and c_high
    """)
    assert game.odds("c")["all_high"][True] == Fraction(1, 8)


def test_a_branch_that_is_not_taken_cannot_fail(make_game):
    game = make_game("calculators: {c: {steps: {a: {roll: d3}, b: 6 / (a - 1) if a > 1 else 0}}}")
    assert game.odds("c") == by_rolling_everything(game, "c", {}, 3)


def test_too_many_rows_are_refused_before_they_are_made(make_game, monkeypatch):
    game = make_game(
        "calculators: {c: {steps: {a: &a {roll: d200}, b: *a, c: *a, all: a * b * c}}}"
    )
    monkeypatch.setattr(JointTable, "beside", lambda *tables: pytest.fail("They were made."))
    with pytest.raises(TooMuchWorkError, match="too many possible rolls"):
        game.odds("c")
    assert game.run("c", dice=[2, 3, 4]).results == {"all": 24}


STEPS = [
    "{{roll: d3}}",
    "{{roll: 2d3kh1, if: {0} > 1, else: {1}}}",
    "{{roll: '{{{{ 1 + {0} % 2 }}}}d3'}}",
    "{{sum: [{0}, {{value: {1}, if: {0} > 2}}]}}",
    "{{value: {0} * {1}, if: fixed > 5, else: {1}}}",
    "{0} - {1}",
    "{0} * 0",
    "'max({0}, {1}) if {0} > 2 or {1} == 1 else 7 // ({1} - 1)'",
]


@pytest.mark.parametrize("seed", range(40))
def test_any_mix_of_steps_equals_every_roll(make_game, seed):
    random, names, steps = Random(seed), ["fixed", "first"], ["first: {roll: d3}"]
    for number in range(4):
        steps.append(f"s{number}: " + random.choice(STEPS).format(*random.choices(names, k=2)))
        names.append(f"s{number}")
    game = make_game(f"""
        calculators:
          inner:
            inputs: {{fixed: {{default: 2}}}}
            steps: {{{", ".join(steps)}}}
            results: [s1, s3]
          outer: {{steps: {{it_is: {{use: inner}}, both: it_is.s1 * 100 + it_is.s3}}}}
    """)
    for calculator in ("inner", "outer"):
        assert game.odds(calculator) == by_rolling_everything(game, calculator, {}, 3)
