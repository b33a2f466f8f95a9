import pytest

from rules_core import RulesError
from rulewright import load_game


def test_a_value_goes_on_past_a_comma_that_no_key_follows(write):
    game = """
    title: T
    terms: {turn: {text: Short, sharp, 1,200 ticks, aliases: go}, rest: An hour, or two}
    calculators:
      c: {inputs: {a: {default: 1}, b}, steps: {top: max(a, b, 2)}, results: [top]}
    """
    loaded = load_game(write({"game.yml": game}))
    terms = {id: term.text for id, term in loaded.rules.terms.items()}
    assert terms == {"turn": "Short, sharp, 1,200 ticks", "rest": "An hour, or two"}
    assert loaded.run("c", {"b": 5}).results == {"top": 5}


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("terms: {turn: {text: Short, aliases}}", "'aliases' has no value"),
        ("terms: {turn: {text: Short, alliases}}", "'alliases' has no value"),
        ("terms: {turn: Short, sharp}", "`text` is missing"),
        ("numbers: {price: 1,200}", "Write a number with no comma"),
        ("numbers: {price: 1,050}", "Write a number with no comma"),
    ],
)
def test_a_comma_that_could_mean_two_things_is_refused(write, line, problem):
    with pytest.raises(RulesError, match=f"game.yml:2: .*{problem}"):
        load_game(write({"game.yml": f"title: T\n{line}"}))
