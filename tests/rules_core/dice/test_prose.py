import pytest

from rules_core.dice import find_dice, highest_of, printed_averages


@pytest.mark.parametrize(
    ("prose", "found"),
    [
        ("Take 2d6 + 4 damage, or D20.", ["2d6 + 4", "D20"]),
        ("1d4–1, 1d4 − 1 or 1d4\u00a0+\u00a01", ["1d4–1", "1d4 − 1", "1d4\u00a0+\u00a01"]),
        ("2D6x10,000 gold and 1d10 × 1d10 feet", ["2D6x10,000", "1d10 × 1d10"]),
        ("d% or 4dF or d66", ["d%", "4dF", "d66"]),
        ("1d8+1/19–20, 1d8+2/x3 and 1d6/1d6", ["1d8+1", "1d8+2", "1d6", "1d6"]),
        ("4d8–9d8 or 1d4 - 1d6", ["4d8", "9d8", "1d4", "1d6"]),
        ("1d20 - 1d4 or 1d4 − 1d6", ["1d20 - 1d4", "1d4 − 1d6"]),
        ("1d6 + 2 per level, 1d8 + 1/level, 1d4 + 1/2 your level", ["1d6", "1d8", "1d4"]),
        ("1d6 + 2 × your level, 2d6 + 10%", ["1d6", "2d6"]),
        ("1d4 + 1 times, 1d6 + 1 per day, 1d6 × 10%", ["1d4 + 1", "1d6 + 1", "1d6 × 10"]),
        ("2d6 + 1d6 per level", ["2d6", "1d6"]),
        ("(2d6+1) × 5 gold, or 5 × (1d6+1)", ["(2d6+1) × 5", "5 × (1d6+1)"]),
        ("3d6*10, 1d4x100, 10 x 2d6, (2d6) × 10", ["3d6*10", "1d4x100", "10 x 2d6", "(2d6) × 10"]),
        ("(1d4 + 1) × 10 + 5 or 2d6 × (1d4+1)", ["(1d4 + 1) × 10 + 5", "2d6 × (1d4+1)"]),
        ("10 + 1d6, 20 − 1d4 and (1 + d4)x10", ["10 + 1d6", "20 − 1d4", "(1 + d4)x10"]),
        ("(1d6+1)/2, 1d6 ÷ 2 and (1d8+1)/19–20", ["(1d6+1)/2", "1d6 ÷ 2", "1d8+1"]),
        ("2 × 1d6 or claw (1d4) × 2", ["1d6", "1d4"]),
        ("STR × 2 + 1d6, 1/2 + 1d6, level 3 + 1d6, 3 - 1d6", ["1d6"] * 4),
        ("11 (2d6 + 4) + 3 (1d6)", ["2d6 + 4", "1d6"]),
        ("受到（２ｄ６＋１）×５点", ["（２ｄ６＋１）×５"]),
        ("1d4 + your modifier", ["1d4"]),
        ("1d6 + 2nd attack, 1d6 + 1.5", ["1d6", "1d6"]),
        ("1d6\n- 2 torches", ["1d6"]),
        ("_d6_ and **d8**", ["d6", "d8"]),
        ("+1d, 3d, and6, d4caltrops, R2d2, two d10s, M/DF, 1.5d6", []),
        ("d0, 5000d6, 1d99999", []),
        ("d6+" * 1000 + "d6", []),
        ("d6-" + "9" * 5000 + "d6", ["d6"]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_finds_dice(prose, found):
    assert [prose[start:end] for start, end in find_dice(prose)] == found


@pytest.mark.parametrize(
    ("prose", "found"),
    [
        ("Hit: 11 (2d6 + 4) and 3 (1d6)", [(5, 11, "2d6 + 4"), (22, 3, "1d6")]),
        ("1,050 (100d20)", [(0, 1050, "100d20")]),
        ("at levels 5 (2d6), 11 (3d6), and 17 (4d6)", []),
        ("en los niveles 5 (2d6), 11 (3d6) y 17 (4d6)", []),
        ("aux niveaux 5 (2d6) et 11 (3d6), ab Stufe 17 (4d6)", []),
        ("на уровнях 5 (2d6) и 11 (3d6)", []),
        ("5-10 (1d6+4) drops", []),
        ("Hit:3 (1d6)", [(4, 3, "1d6")]),
        ("At level 5 (2d6) it deals 7 (2d6)", [(26, 7, "2d6")]),
        ("5 (1d4 + your modifier), 1–5 (2d6), 2.5 (1d4), a sword (d8)", []),
    ],
)
def test_finds_printed_averages(prose, found):
    assert list(printed_averages(prose)) == found


@pytest.mark.parametrize(
    ("text", "rewritten"),
    [
        ("d8+d8", "max(d8, d8)"),
        ("1d6 + d8 + d10 + 1", "max(1d6, d8, d10) + 1"),
        ("d8", "d8"),
        ("2d6+d8", "2d6+d8"),
        ("d6+d6!", "d6+d6!"),
    ],
)
def test_rewrites_a_sum_of_single_dice_as_the_highest(text, rewritten):
    assert highest_of(text) == rewritten
