import pytest

from rules_core import RulesError
from rulewright import load_game


def test_included_files_are_one_game(write):
    files = {
        "game.yml": "title: T\ninclude: data\\*.yml\nterms: {a: One.}",
        "data/b.yml": "terms: {b: Two.}",
        "data/empty.yml": "",
    }
    assert list(load_game(write(files)).spec["terms"]) == ["a", "b"]


def test_numbers_read_those_above_them(make_game):
    game = make_game("numbers: {a: 3, b: a * 2, c: 1d4}\nsummary: Take {{ b }}.")
    assert (game.numbers, game.spec["summary"]) == ({"a": 3, "b": 6, "c": "1d4"}, "Take 6.")


@pytest.mark.parametrize(
    ("folder", "more", "id"),
    [("My Game", "", "my-game"), ("knave/docs", "", "knave"), ("checkout", "id: knave", "knave")],
)
def test_a_games_id(write, folder, more, id):
    assert load_game(write({f"{folder}/game.yml": f"title: T\n{more}"}) / folder).id == id


def test_loading_raises_every_problem_at_once(make_game):
    with pytest.raises(RulesError, match=r"(?s)game.yml:2: .*'sumary'.*game.yml:3: .*'trems'"):
        make_game("sumary: A\ntrems: {}")


def test_a_folder_without_a_game(tmp_path):
    with pytest.raises(RulesError, match=r"There is no game\.yml"):
        load_game(tmp_path)


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({}, "game.yml:2: No file matches 'a.yml'."),
        ({"a.yml": "- a"}, "a.yml:1: This file must hold keys and values"),
        ({"a.yml": "terms:\n  b: [", "p.md": "{{ term('b') }}"}, "a.yml:2: This is not valid YAML"),
        ({"a.yml": "terms:\n  a: Again."}, "a.yml:2: 'a' is already set at g/game.yml:3."),
        ({"a.yml": "title: Other"}, "a.yml:1: 'title' is already set at g/game.yml:1."),
        ({"a.yml": "include: b.yml"}, "a.yml:1: Only game.yml can include files."),
        ({"a.yml": "gaps:\n  b: {title: B}"}, "a.yml:2: `text` is missing here."),
    ],
)
def test_mistakes_in_included_files(publish_game, files, problem):
    [found] = publish_game(files, "include: a.yml\nterms: {a: One.}").problems
    assert found.startswith(problem)


@pytest.mark.parametrize("key", ["include: {}", "collections: {{s: {}}}"])
@pytest.mark.parametrize("name", ["../a.yml", "../*.yml"])
def test_data_stays_inside_the_game(publish_game, key, name):
    [problem] = publish_game({"../a.yml": "terms: {}"}, key.format(name)).problems
    assert "is outside the folder 'g'" in problem


@pytest.mark.parametrize(
    "settings",
    [
        "exclude_docs: /g/d/gm.yml",
        "draft_docs: |\n  gm.*",
        "INHERIT: base.yml",
        "exclude_docs: !ENV [NOT_SET, gm.yml]",
        "exclude_docs: gm.yml\nextra: !!python/object/apply:sys.exit [3]",
    ],
)
def test_load_game_leaves_out_what_its_project_does(write, settings):
    terms = {f"docs/g/d/{name}.yml": f"terms: {{{name}: Text}}" for name in ("a", "gm", "_b", ".c")}
    game = {"docs/g/game.yml": "title: T\ninclude: d/*.yml"}
    root = write({"mkdocs.yml": settings, "base.yml": "exclude_docs: gm.yml"} | game | terms)
    assert list(load_game(root / "docs/g").spec["terms"]) == ["a"]
