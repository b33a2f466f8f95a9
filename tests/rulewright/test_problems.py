import pickle
from pathlib import Path

import pytest

from rules_core.errors import UnknownNameError
from rulewright.problems import AuthorError, LeftOut, Place, Problem, Problems

HERE = Place(Path("p.md"), 3)
# The term `luck` is left out of this game, for the mistake on line 2.
FAULTY = "terms: {luck: {text: [a]}}\n"


def unknown_table():
    return UnknownNameError("table", "lot", ["loot", "gems"], ["tables"])


def test_a_problem_keeps_what_was_sought_and_where():
    problems = Problems()
    with problems.at(HERE):
        raise unknown_table().prefixed("It fails.")
    [problem] = problems
    assert (problem.kind, problem.subject, problem.place) == ("table", "lot", HERE)
    assert problem.message == "It fails. There is no table called 'lot'. Did you mean 'loot'?"


def test_an_unknown_name_is_kept_once_and_not_worded_until_it_is_shown(monkeypatch):
    monkeypatch.delattr("difflib.get_close_matches")
    problems = Problems()
    problems.error(HERE, unknown_table())
    problems.error(HERE, unknown_table())
    assert (problems.errors, problems.reports) == (1, 2)


def test_problems_can_be_sent_to_another_process():
    error = AuthorError(Problem(HERE, unknown_table().prefixed("It fails.")))
    copy = pickle.loads(pickle.dumps(error))
    assert (copy.problems, str(copy)) == (error.problems, str(error))


def test_a_follow_on_is_counted_but_not_listed():
    problems = Problems()
    problems.knowing([LeftOut("tables", "lot")]).error(HERE, unknown_table())
    assert (list(problems), problems.reports) == ([], 1)


@pytest.mark.parametrize("page", ["{{ term('luck') }}", "[[luck]]", "# A [[luck]]"])
def test_looking_for_an_entry_that_was_left_out_is_no_new_mistake(publish_game, page):
    [problem] = publish_game({"p.md": page}, FAULTY).problems
    assert problem.startswith("game.yml:2: `text` must be text")


@pytest.mark.parametrize(
    ("page", "kind"),
    [("{{ term('luck') }}", "term"), ("[[luck]]", "rule, page or file")],
    ids=["macro", "link"],
)
@pytest.mark.parametrize("other", ["a", "z", "g/inner"])
def test_the_same_name_in_another_game_is_still_reported(publish_game, page, kind, other):
    files = {f"../{other}/game.yml": "title: Other", f"../{other}/p.md": page}
    problems = publish_game(files, FAULTY).problems
    assert len(problems) == 2
    assert any("p.md:1: " in each and f"no {kind} called 'luck'" in each for each in problems)


@pytest.mark.parametrize(
    ("game", "page", "expected"),
    [
        (FAULTY, "{{ table('luck') }}", "There is no table called 'luck'."),
        (FAULTY, "{{ condition('luck') }}", "There is no condition called 'luck'."),
        (
            "details: {luck: {type: nonsense}}\ncollections: {s: {from: s.csv, columns: luck}}",
            "",
            "There is no field called 'luck'.",
        ),
    ],
)
def test_another_kind_of_thing_with_that_name_is_still_reported(publish_game, game, page, expected):
    first, second = publish_game({"p.md": page, "s.csv": "name\nA"}, game).problems
    assert first.startswith("game.yml:2: ")
    assert expected in second
