from random import Random

import pytest

from rules_core.dice import RandomFaces, RolledDie, TableFaces, parse, roll, roll_from
from rules_core.errors import DiceNeededError, NotationError, RulesError, WrongDiceError


@pytest.mark.parametrize(
    ("text", "dice", "working"),
    [
        ("4d6kh3+2", [6, 5, 3, 1], "[6, 5, 3, (1)] + 2 = 16"),
        ("3d20dl1kl1", [4, 19, 11], "[(4), (19), 11] = 11"),
        ("2d6ro1", [1, 4, 1], "[1→1, 4] = 5"),
        ("2d6rr1", [1, 1, 1, 5, 2], "[1→1→2, 1→5] = 7"),
        ("2d6min3", [1, 5], "[1 as 3, 5] = 8"),
        ("2d6!", [6, 2, 6, 1], "[6!, 2, 6!, 1] = 15"),
        ("2d6!!kh1", [6, 5, 1], "[6!+1, (5)] = 7"),
        ("d6ro1!", [1, 6, 1, 3], "[1→6!, 1→3] = 9"),
        ("3d10>=8f1", [8, 1, 5], "[8✓, 1✗, 5] = 0"),
        ("d10>=8!", [10, 9], "[10!✓, 9✓] = 2"),
        ("d10>=8!!", [10, 9], "[10!+9✓] = 1"),
        ("2dF", [-1, 0], "[−1, 0] = −1"),
        ("d66", [35], "[35] = 35"),
        ("0d6", [], "[] = 0"),
        ("-(d8+3)[healing]", [2], "−([2] + 3) healing = −5"),
        ("-d6/2", [3], "−[3] ÷ 2 = −2 (rounded down)"),
        ("d6/2+d6/2", [3, 5], "[3] ÷ 2 + [5] ÷ 2 = 4"),
        ("round(d6/2)x10", [5], "round([5] ÷ 2) × 10 = 30"),
        ("max(1,d4-2)", [1], "max(1, [1] − 2) = 1"),
    ],
)
def test_working(text, dice, working):
    result = roll(text, dice=dice)
    assert result.working == working
    assert [die.face for die in result.dice] == dice
    assert f"= {result.total}".replace("-", "−") in working


def test_every_die_is_kept_with_what_became_of_it():
    assert roll("2d6ro1!!kh1 + d%", dice=[1, 4, 6, 2, 100]).dice == (
        RolledDie("d6", 1, rerolled=True),
        RolledDie("d6", 4, dropped=True),
        RolledDie("d6", 6, exploded=True),
        RolledDie("d6", 2),
        RolledDie("d%", 100),
    )


@pytest.mark.parametrize(
    ("text", "dice", "message"),
    [
        ("2d6", [3, 7], "Die 2 is a d6, which shows 1 to 6, not 7"),
        ("d6", [True], "not True"),
        ("d6", [3.0], "not 3.0"),
        ("d6", ["3"], "not '3'"),
        ("d66", [17], "11 to 66 with each digit from 1 to 6"),
        ("d20+d4", [12], r"roll a d4 \(1 to 4\) and enter it as die 2"),
        ("d6!", [6], "needs another die"),
        ("d6", [], "needs another die"),
        ("d6", [1, 2], "uses one die, and you entered 2"),
        ("d6", 4, "list of faces"),
    ],
)
def test_refuses_dice_that_do_not_fit(text, dice, message):
    with pytest.raises(RulesError, match=message) as refusal:
        roll(text, dice=dice)
    assert refusal.value.field == "dice"


def test_rolls_share_a_source():
    source = TableFaces([20, 3, 4])
    assert [roll_from(parse(text), source).total for text in ("d20", "2d6")] == [20, 7]
    source.finish()


def test_a_seed_repeats_a_roll():
    assert roll("20d20", seed=7) == roll_from(parse("20d20"), RandomFaces(Random(7)))
    assert roll("20d20", seed=7) != roll("20d20", seed=8)


def test_random_dice_show_every_face():
    assert {die.face for die in roll("200d6", seed=1).dice} == {1, 2, 3, 4, 5, 6}


def test_a_roll_prints_as_its_working():
    rolled = roll("3d6kh2 + 2", dice=[6, 1, 5])
    assert f"{rolled.expression}: {rolled}" == "3d6kh2 + 2: [6, (1), 5] + 2 = 13"
    assert repr(rolled) == "<Roll 3d6kh2 + 2: [6, (1), 5] + 2 = 13>"


@pytest.mark.parametrize(
    ("dice", "error", "number", "got", "expected"),
    [
        ([3], DiceNeededError, 2, None, range(1, 5)),
        ([3, 5], WrongDiceError, 2, 5, range(1, 5)),
        ([3, 4, 2], WrongDiceError, 3, 2, None),
    ],
)
def test_faces_that_do_not_fit_are_refused_with_the_facts(dice, error, number, got, expected):
    with pytest.raises(WrongDiceError) as refusal:
        roll("d6 + d4", dice=dice)
    found = refusal.value
    assert (type(found), found.number, found.got, found.expected) == (error, number, got, expected)


def test_faulty_notation_is_refused_with_the_facts():
    with pytest.raises(NotationError) as refusal:
        roll("2d6 + (3")
    found = refusal.value
    assert (found.typed, found.position) == ("2d6 + (3", 6)
    assert (found.problem, found.advice) == ("This bracket is never closed", "Add ')'.")
