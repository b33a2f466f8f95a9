import json

import pytest

from rules_core import Game, RulesError
from rules_core.errors import UnknownNameError
from rulewright import load_game
from rulewright.cli.game_cache import cached_game

FILES = {
    "game.yml": "title: T\ncollections: {gear: {from: gear.csv, hide: secret}}",
    "gear.csv": "name,damage,secret\nSword,d8,Cursed\nAxe,d6,",
}


@pytest.fixture(params=[load_game, cached_game])
def load(request, monkeypatch, tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr("rulewright.cli.game_cache.user_cache_path", lambda name: cache)
    return request.param


def test_a_loaded_game_has_its_entries_without_what_they_hide(write, load):
    for game in (load(write(FILES)), load(write(FILES))):
        entries = game.collections["gear"].entries
        assert list(entries) == ["axe", "sword"]
        assert entries["sword"].fields == {"name": "Sword", "damage": "d8"}


def test_a_mistake_in_an_entry_stops_the_game_loading(write, load):
    load(write(FILES))
    with pytest.raises(RulesError, match=r"gear\.csv:3: This entry has no `name`"):
        load(write({"gear.csv": "name,secret\nAxe,\n,Cursed"}))


def test_a_field_that_one_collection_hides_is_not_loaded_through_another(write):
    game = "title: T\ncollections: {gear: {from: gear.csv, hide: secret}, all: gear.csv}"
    with pytest.raises(RulesError, match="Another collection hides 'secret'"):
        load_game(write(FILES | {"game.yml": game}))


def test_an_unknown_collection_or_entry_is_refused_by_name(write):
    collections = load_game(write(FILES)).collections
    with pytest.raises(
        UnknownNameError, match=r"no collection called 'gaer'\. Did you mean 'gear'"
    ):
        collections["gaer"]
    with pytest.raises(UnknownNameError, match=r"no entry of gear called 'sord'\. Did you mean"):
        collections["gear"].entries["sord"]


def test_a_game_from_its_rules_alone_has_only_the_entries_that_it_is_given(write):
    loaded = load_game(write(FILES))
    rules = json.loads(json.dumps(loaded.spec))
    bare = Game(rules).collections["gear"]
    assert bare.title == "Gear"
    for read in (lambda entries: entries["axe"], lambda entries: "axe" in entries, list, len):
        with pytest.raises(RulesError, match="The entries of 'gear' were not given to this game"):
            read(bare.entries)
    given = Game(rules, loaded.collections.values())
    assert given.collections["gear"].entries["axe"].name == "Axe"
