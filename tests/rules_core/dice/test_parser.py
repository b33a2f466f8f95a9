import json
from pathlib import Path

import pytest

from rules_core.dice import odds, parse
from rules_core.errors import RulesError

REFUSALS = Path(__file__).parents[2] / "cases/dice-refusals.json"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4d6kh3", "four d6, keep the highest three"),
        ("2d20kl+5", "two d20, keep the lowest, plus 5"),
        ("2d6ro<2", "two d6, reroll anything below 2 once"),
        ("2d6rr", "two d6, reroll 1s every time"),
        ("4dF", "four Fate dice"),
        ("d6+2*3", "one d6 plus (2 times 3)"),
        ("(d6+2)/3", "(one d6 plus 2) divided by 3, rounded down"),
        ("ceil(d6/2)", "one d6 divided by 2, rounded up"),
        ("max(d8,d6)", "the higher of one d8 and one d6"),
        ("-d4[Bane]", "negative one d4 [Bane]"),
        ("5+d20>=15", "5 plus (one d20, count those that show 15 or more)"),
        (
            "30d10>=8f1!",
            "30 d10, roll an extra die on 10s, count those that show 8 or more, "
            "take away those that show 1",
        ),
    ],
)
def test_reads_back_in_words(text, words):
    assert parse(text).in_words() == words


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (" 2D6\u00a0–\u20091\n", "2d6-1"),
        ("D66", "d66"),
        ("0D20+0", "0d20 + 0"),
        ("d6 X 1,000", "d6*1000"),
        ("max(d6,100)", "max(d6, 100)"),
        ("max(1,2)+1,000", "max(1,2)+1000"),
        ("5d10 ≥ 8", "5d10cs>=8"),
        ("4d6 kh3 ro1", "4d6ro=1k3"),
        ("4d6d1", "4d6dl"),
        ("4dFdf<0>0", "4df>0f<0"),
    ],
)
def test_spellings_of_one_roll(typed, plain):
    assert parse(typed).root == parse(plain).root
    assert parse(typed).text == typed


@pytest.mark.parametrize(
    ("text", "position", "message"),
    [
        ("2d6r1", 3, "'ro'.*'rr'"),
        ("4d6!kh3", 3, "'!!'"),
        ("d20+5>=15", 5, "'at least'"),
        ("1d20+5 d4", 7, "no operator"),
        ("8d6 d4", 4, "no operator"),
        ("2 d6", 2, "no operator"),
        ("2d 6", 2, "as in 2d6"),
        ("2d6 max(1,2)", 4, "no operator"),
        ("2d6ro <3", 5, "ro<3 for the first"),
        ("2d6ro1ro2", 6, "already have a reroll"),
        ("4d6dl4", 3, "no dice"),
        ("4d6kh0", 3, "no dice"),
        ("4d6kh2kl3", 6, "3 of 2"),
        ("5d10f1", 4, "no successes"),
        ("d6min5max2", 2, "above the maximum"),
        ("d6rr6!", 5, "No face can match"),
        ("d6min6!", 6, "endless"),
        ("d6>", 3, "needs a number"),
        ("d0", 1, "0 sides"),
        ("d6)", 2, "never opened"),
        ("max(d6)", 0, "two or more"),
        ("floor(d6,2)", 0, "one value"),
        ("d20+dex", 4, "'dex' is an unknown name"),
        ("2d6 fire", 4, "square brackets"),
        ("d6[İ]+?", 6, "number or dice"),
        ("d6\0", 2, "not understood"),
        ("d6+²", 3, "unknown name"),
    ],
)
def test_a_refusal_points_at_the_fault(text, position, message):
    with pytest.raises(RulesError, match=message) as refusal:
        parse(text)
    assert refusal.value.position == position
    assert ("the end" if position == len(text) else f"character {position + 1}") in str(
        refusal.value
    )


def test_refuses_what_is_not_text():
    with pytest.raises(RulesError, match="text"):
        parse(None)


@pytest.mark.parametrize(
    "text", json.loads(REFUSALS.read_text(encoding="utf-8")), ids=lambda text: text[:30]
)
def test_refuses_input_past_a_limit(text):
    with pytest.raises(RulesError, match=r"too (long|large|many|deeply|often)"):
        odds(text)


@pytest.mark.parametrize(
    ("text", "maximum"),
    [("(" * 20 + "d6" + ")" * 20, 6), ("d2" + "+1" * 249, 251), ("d2" + "-d2" * 166, -164)],
    ids=["deep", "long", "many terms"],
)
def test_allows_input_at_a_limit(text, maximum):
    assert odds(text).maximum == maximum
