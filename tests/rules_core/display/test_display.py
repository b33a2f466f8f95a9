from fractions import Fraction

import pytest

from rules_core import odds
from rules_core.display.answer import answer_in_words
from rules_core.display.chart import MAX_COLUMNS, columns_for
from rules_core.display.odds import Totals
from rules_core.html import Html, tag


def test_text_is_escaped_and_html_is_not():
    made = tag(
        "p.note", "<b>", Html("<i></i>"), [None, False], title='"><x', hidden=True, lang=None
    )
    assert made == '<p class="note" title="&quot;&gt;&lt;x" hidden>&lt;b&gt;<i></i></p>'


@pytest.mark.parametrize(
    "dice", ["d20", "1d10 x 250", "100d20", "3d6!", "d6! - d6!", "0d6", "d1000"]
)
def test_a_charts_columns_hold_every_total_once(dice):
    found = odds(dice)
    totals = Totals(dice, found.weights, found.denominator)
    columns = columns_for([totals.shares()])
    chances, at_least = totals.chances_in(columns)
    assert len(columns) <= MAX_COLUMNS
    assert sum(chances) == Fraction(1)
    assert at_least == [found.at_least(column.low) for column in columns]


def test_before_a_roll_a_calculator_shows_its_odds(table, text_of):
    assert (
        text_of(table.ask("calculate", calculator="contest")["before_roll"])
        == "Side A wins 47.5% Side B wins 47.5% Stalemate 5%"
    )


def test_inputs_that_reach_no_dice_show_the_answer_itself(table, text_of):
    reply = table.ask("calculate", calculator="round_end", inputs={"conditions": ["poisoned"]})
    assert text_of(reply["before_roll"]) == "Damage 5 Damage: 5 poison (1/20 of 100)"


def test_only_the_affected_quantities_show_each_with_its_cause(table, text_of):
    reply = table.ask(
        "calculate", calculator="conditions", inputs={"conditions": ["prone", "held"]}
    )
    assert (
        text_of(reply["before_roll"])
        == "You can act Attack rolls −2 Prone Defense −4 Prone Moving no Held Running no Held"
    )


def test_the_lab_compares_and_says_which_box_is_wrong(table, text_of):
    reply = table.ask("compare", inputs={"a": "2d6", "b": "", "c": "d12"}, at_least=True)
    assert "At least 2d6 d12 1 100% 100% 2 100% 91.7%" in text_of(reply["before_roll"])
    refusal = table.ask("compare", inputs={"a": "2d6", "b": "3d+2"}, at_least=False)
    assert refusal["field"] == "b"
    assert "3d6+2" in refusal["error"]


def test_dice_too_large_for_odds_still_roll(table):
    reply = table.ask("roll", expression="1000d1000kh500")
    assert 500 <= int(reply["log"][0]["outcome"]) <= 500_000
    assert "too large" in reply["answer"]


def test_a_games_words_replace_the_products(make_game):
    game = make_game("""
        words:
          on the die: sur le dé
          "{label} must be {kind}.": "{label} : {kind} {label.__class__}"
        calculators:
          c: {inputs: {bonus: {default: 1}}, steps: {die: {roll: d6}, total: {sum: [die, bonus]}}}
    """)
    assert game.run("c", dice=[4]).working == ["4 sur le dé, +1 bonus = 5"]
    with pytest.raises(ValueError, match=r"^Bonus : a whole .* \{label.__class__\}$"):
        game.run("c", {"bonus": "x"})


def test_a_calculator_with_no_labels_still_shows_its_result(make_game):
    game = make_game("calculators: {c: {steps: {carrying_limit: 3 * 5}}}")
    assert answer_in_words(game.calculator("c"), game.run("c")) == "Carrying limit 15"
