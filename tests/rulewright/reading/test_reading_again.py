"""`read_game` with an `earlier` result does less work, and gives what a fresh read gives."""

import os
import random

import pytest

from rules_core import RulesError
from rulewright.privacy import Privacy
from rulewright.problems import Place, Problems
from rulewright.reading import game as reading
from rulewright.reading.game import read_game

GAME = "title: T\ninclude: '*.yaml'\ncollections:\n  gear: gear/*\n  spells: spells.csv\n"
FILES = {
    "game.yml": GAME,
    "a.yaml": "numbers: {unused: 1}",
    "gear/a.yml": "- {name: Axe, cost: 3, weight: 1}\n- {name: Awl}",
    "gear/b.json": '{"name": "Bow"}',
    "spells.csv": "name,level\nZap,1",
}


def read(folder, earlier=None, excluded=(), thorough=False):
    """The game's source, and all that a caller can learn from reading it."""
    problems, privacy = Problems(), Privacy(folder, excluded.__contains__)
    source, facts = None, []
    with problems.at(Place(folder)):
        source = read_game(folder, problems, privacy, earlier=earlier, thorough=thorough)
        facts = [source.game.spec, source.is_sound, source.left_out, source.document.places]
        facts += [repr(source.game.collections), privacy.hidden_fields]
        facts += [each.readings for each in source.collections.values()]
    return source, [facts, [str(problem) for problem in problems]]


def test_nothing_is_read_again_if_no_content_changed(write):
    folder = write(FILES | {"game.yml": GAME + "  lost: nowhere.yml\n"})
    first, facts = read(folder)
    write({"p.md": "A page", "spells.csv": FILES["spells.csv"]})
    assert read(folder, first) == (first, facts)
    assert "No file matches 'nowhere.yml'" in facts[1][-1]


def test_warnings_are_reported_again(write):
    folder = write(FILES | {"a.yaml": "words: {Nonsense: Other}"})
    first, _ = read(folder)
    [warning] = read(folder, first)[1][1]
    assert "warning: There is no phrase called 'Nonsense'" in warning


def test_an_edit_to_an_entry_leaves_the_rest_alone(write, monkeypatch):
    folder = write(FILES)
    first, _ = read(folder)
    for name in ("validate", "check_game"):
        monkeypatch.delattr(reading, name)
    write({"gear/a.yml": FILES["gear/a.yml"].replace("3", "4")})
    second, _ = read(folder, first)
    old, new = (each.game.collections["gear"].entries for each in (first, second))
    assert second.document is first.document
    assert second.collections["spells"] is first.collections["spells"]
    assert new["bow"] is old["bow"]
    assert new["awl"] is old["awl"]
    assert (old["axe"].fields["cost"], new["axe"].fields["cost"]) == (3, 4)


def test_an_edit_to_the_rules_parses_no_collection_again(write):
    folder = write(FILES)
    first, _ = read(folder)
    write({"b.yaml": "summary: New"})
    second, _ = read(folder, first)
    old, new = (each.game.collections["spells"].entries["zap"] for each in (first, second))
    assert (second.game.rules.summary, new is old) == ("New", True)


def test_an_entry_changes_with_the_anchor_that_it_copies(write):
    gear = "- {name: Axe, cost: &usual 3}\n- {name: Awl, cost: *usual}"
    first, _ = read(folder := write(FILES | {"gear/a.yml": gear}))
    write({"gear/a.yml": gear.replace("3", "4")})
    assert read(folder, first)[0].game.collections["gear"].entries["awl"].fields["cost"] == 4


def test_an_entry_differs_once_its_fields_change_places(write):
    folder = write(FILES)
    first, _ = read(folder)
    write({"gear/a.yml": "- {name: Axe, weight: 1, cost: 3}"})
    second, _ = read(folder, first)
    old, new = (each.game.collections["gear"].entries["axe"] for each in (first, second))
    assert old != new


@pytest.mark.parametrize("name", ["a.yml", ".a.yml", "a.md"])
def test_an_edit_that_keeps_the_time_and_size_is_noticed(write, name):
    folder = write({"game.yml": f"title: T\ninclude: {name}", name: "summary: Old"})
    first, _ = read(folder)
    before = (folder / name).stat()
    write({name: "summary: New"})
    os.utime(folder / name, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert read(folder, first)[0].game.rules.summary == "New"


def test_a_quick_read_does_not_stand_in_for_a_thorough_one(write):
    calculator = "calculators: {c: {inputs: {a: {default: 1, min: 0, max: 2}}, steps: {x: 1 / a}}}"
    folder = write({"game.yml": f"title: T\n{calculator}"})
    first, _ = read(folder)
    assert first.is_sound
    assert not read(folder, first, thorough=True)[0].is_sound


def test_the_mistakes_before_one_that_stops_the_read_are_kept(write):
    problems = Problems()
    with pytest.raises(RulesError):
        read_game(write({"game.yml": "title: T\ntitle: U\nterms: ["}), problems)
    assert [problem.place.line for problem in problems] == [2]


# What each file may come to hold. None deletes it.
EDITS = {
    "game.yml": [
        GAME,
        "\n# Every line moves down.\n" + GAME,
        GAME.replace("gear/*", "{from: gear/*, hide: cost}"),
        GAME.replace("gear/*", "{from: gear/*, columns: weight, lists: cost}"),
        GAME + "  secret: {from: gear/a.yml, hide: weight}\n",
        GAME + "sumary: Misspelt\n",
        "title: [",
    ],
    "a.yaml": [FILES["a.yaml"], "words: {Nonsense: Other}", "terms: {a: {nmae: A}}"],
    "b.yaml": [None, "summary: New", "title: Twice"],
    "gear/a.yml": [None, FILES["gear/a.yml"], "- {name: Axe, weight: 2}", "- cost: 1", "- ["],
    "gear/b.json": [None, FILES["gear/b.json"], '\n{"name": "Axe"}'],
    "gear/c.txt": [None, None, "No entries"],
    "spells.csv": [None, FILES["spells.csv"], "name,level\nZap,2\nWard,1", "title\nZap"],
}


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_it_gives_what_a_fresh_read_gives(write, seed):
    chance, folder = random.Random(seed), write(FILES)
    earlier, excluded = None, []
    for _ in range(60):
        name = chance.choice(list(EDITS))
        if chance.random() < 0.2:
            excluded = [] if excluded else [name]
        elif (text := chance.choice(EDITS[name])) is None:
            (folder / name).unlink(missing_ok=True)
        else:
            write({name: text})
        source, facts = read(folder, earlier, excluded)
        assert facts == read(folder, None, excluded)[1]
        earlier = source or earlier
