import json
from pathlib import Path

import pytest

FORMAT_1 = (Path(__file__).parents[2] / "cases/party-format-1.json").read_text(encoding="utf-8")


def stored(*characters, **changes):
    listed = [
        {"id": f"c{n}", "name": "Haldi", "fields": fields} for n, fields in enumerate(characters, 1)
    ]
    return json.dumps(
        {"format": 1, "game": "tharsis", "chosen": "c1", "characters": listed} | changes
    )


def test_a_party_saved_in_format_1_opens_whole(table):
    table.party = FORMAT_1
    view = table.ask("party")
    assert "rw-notice" not in view["roster"] + view["state"]
    assert "40/90" in view["roster"]
    table.act("end_round", "c1")
    assert table.fields("c1") == json.loads(FORMAT_1)["characters"][0]["fields"] | {"health": 37}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (stored({})[:-9], "damaged"),
        ("", "damaged"),
        ("[]", "not a saved party"),
        (stored(format=2), "newer version"),
        (stored(game="one-hero"), "another game, 'one-hero'"),
        (stored(characters={}), "no list"),
        ("[" * 6000 + "]" * 6000, "nested too deeply"),
        (" " * 2_000_001, "over 2 MB"),
        (stored({"health": float("nan")}), "damaged"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unreadable_party_is_reported_and_never_written_over(table, text, reason):
    table.party = text
    assert reason in table.ask("party")["unreadable"]
    assert reason in table.ask("edit", edit="add", name="New")["error"]
    assert table.party == text
    assert "55%" in table.ask("calculate", calculator="check")["before_roll"]


def test_what_the_game_no_longer_has_is_kept_and_reported(table):
    cursed, prone = {"id": "cursed", "rounds": 1}, {"id": "prone", "rounds": 2, "mud": True}
    table.party = stored({"luck": 3, "conditions": [cursed, prone]}, banner="kept")
    assert "The game no longer has: luck, cursed, mud." in table.ask("party")["state"]
    table.act("end_round", "c1")
    assert table.fields("c1")["conditions"] == [cursed, prone | {"rounds": 1}]
    assert (table.fields("c1")["luck"], json.loads(table.party)["banner"]) == (3, "kept")


def test_a_value_that_the_sheet_refuses_is_kept_until_it_is_corrected(table):
    table.party = stored({"strength": 500})
    assert 'value="500"' in table.ask("party")["details"]
    assert (
        "Correct Haldi’s sheet first. Strength must be"
        in table.ask("calculate", calculator="check")["error"]
    )
    table.edit("set", id="c1", path="strength", value="14")
    assert table.ask("calculate", calculator="check")["values"]["modifier"] == 2


@pytest.mark.parametrize(
    "fields",
    [
        {"conditions": 7},
        {"abilities": [3, None]},
        {"conditions": [{"id": []}]},
        {"health": {}},
        {"conditions": [{"id": "prone", "rounds": []}]},
    ],
)
def test_a_damaged_field_is_reported_and_the_sheet_still_shows(table, fields):
    table.party = stored(fields)
    view = table.ask("party")
    assert "rw-notice" in view["state"]
    assert "Rename or remove" in view["details"]


def test_a_damaged_entry_survives_edits_to_the_rest(table):
    table.party = stored(characters=["junk", {"id": "c1", "name": "Haldi", "fields": {}}])
    assert "1 saved entries are damaged" in table.ask("party")["roster"]
    table.edit("dismiss", id="c1")
    assert json.loads(table.party)["characters"] == ["junk"]


def test_importing_adds_and_never_replaces(table):
    id = table.add("Haldi", health=5)
    exported = table.party
    assert table.edit("import", text=exported)["done"] == "Imported 0. Already here: 1."
    table.edit("set", id=id, path="health", value=50)
    for _ in range(3):
        table.edit("import", text=exported)
    assert [(each["name"], each["fields"]["health"]) for each in table.characters()] == [
        ("Haldi", 50),
        ("Haldi", 5),
    ]


def test_an_import_keeps_the_files_names_and_its_chosen_character(table):
    names = ["Goblin", "Goblin", "Chief", "Goblin"]
    listed = [{"id": f"c{n}", "name": name, "fields": {}} for n, name in enumerate(names)]
    file = stored(characters=listed, chosen="c2")
    for new in (4, 0):
        table.edit("choose", id="")
        reply = table.edit("import", text=file)
        assert reply["done"] == f"Imported {new}. Already here: {4 - new}."
        assert [each["name"] for each in table.characters()] == names
        assert reply["chosen"] == table.characters()[2]["id"]


def test_an_id_is_never_used_again(table):
    table.party = stored({})
    ids = ["c1"]
    for name in ("One", "Two", "Three"):
        table.edit("dismiss", id=ids[-1])
        ids.append(table.add(name))
    ids.append(table.edit("import", text=stored({}))["chosen"])
    assert len(set(ids)) == 5


def test_each_tab_brings_its_own_choice(table):
    haldi, rikazz = table.add("Haldi"), table.add("Rikazz")
    shown = [table.ask("party", chosen=id)["shown"] for id in (haldi, rikazz, "", "gone")]
    assert shown == [haldi, rikazz, "", ""]


def test_a_name_stays_text(table):
    id = table.add('<img src=x onerror="alert(1)">', "prone", "poisoned")
    shown = [
        *table.ask("party").values(),
        table.ask("calculate", calculator="attack", roll=True)["answer"],
        table.ask("calculate", calculator="round_end", inputs={"max_health": 5})["before_roll"],
        table.action_form("end_round", id)["before_roll"],
        table.act("rest", id)["answer"],
    ]
    assert "&lt;img" in "".join(shown)
    assert "<img" not in "".join(shown)


def test_a_condition_goes_on_once_unless_it_repeats(table):
    id = table.add(
        "Haldi",
        "prone",
        "prone",
        "lingering-harm",
        "lingering-harm",
        "tired",
        "asleep-on-your-feet",
    )
    assert table.conditions(id) == [
        "prone",
        "lingering-harm",
        "lingering-harm",
        "asleep-on-your-feet",
    ]


@pytest.mark.parametrize(
    ("health", "maximums", "after"),
    [
        (100, [150], 150),
        (100, [6, 60], 60),
        (40, [150], 40),
        (40, [60], 40),
        (20, [45, 5, 50], 20),
        (20, [45, 20, 200], 20),
        (20, [45, 20, 2, 20, 200], 20),
    ],
)
def test_only_a_full_pool_follows_its_maximum(table, health, maximums, after):
    id = table.add("Haldi", health=health)
    for maximum in maximums:
        table.edit("set", id=id, path="max_health", value=maximum)
    assert table.fields(id)["health"] == after
    assert table.characters()[0].keys() == {"id", "name", "fields"}


def test_a_mistyped_stat_destroys_no_pool_that_it_sets_the_maximum_of(hero_table):
    id = hero_table.add("Ash", int=16, mp=5)
    for stat in (1, 10, 18):
        hero_table.edit("set", id=id, path="int", value=stat)
    assert hero_table.fields(id)["mp"] == 5


def test_a_pool_above_its_maximum_is_flagged(table):
    id = table.add("Haldi", max_health=45, health=500)
    view = table.ask("party")
    assert "Health is 500, above its maximum of 45." in view["state"]
    assert view["roster"].count("data-over") == 1
    table.act("rest", id)
    assert table.fields(id)["health"] == 500


def test_the_sheet_shows_its_gaps(table):
    table.add("Haldi", health=0)
    assert "what happens at 0 health" in table.ask("party")["state"]


def test_an_import_with_repeated_ids_loses_nobody(table):
    table.add("Mine")
    twins = [{"id": "c1", "name": name, "fields": {}} for name in ("One", "Two")]
    table.edit("import", text=stored(characters=twins))
    assert [each["name"] for each in table.characters()] == ["Mine", "One", "Two"]
    assert len({each["id"] for each in table.characters()}) == 3


@pytest.mark.parametrize(
    "text",
    [stored({"health": 7}).replace("7", "1e999"), stored(characters=list(range(100)))],
    ids=["infinity", "junk"],
)
def test_an_import_cannot_leave_the_party_unreadable(table, text):
    table.add("Mine")
    assert "was not imported" in table.ask("edit", edit="import", text=text)["error"]
    assert "Mine" in table.ask("party")["roster"]


def test_a_removal_from_a_list_that_has_since_changed_is_refused(table):
    id = table.add("Haldi", "blind", "prone")
    table.edit("remove entry", id=id, path="conditions.0.2")
    assert (
        "just changed"
        in table.ask("edit", edit="remove entry", id=id, path="conditions.0.2")["error"]
    )
    assert table.conditions(id) == ["prone"]


def test_a_condition_that_is_stored_twice_counts_once_and_is_reported(table, text_of):
    poisoned = {"id": "poisoned", "share": "1/4"}
    table.party = stored({"conditions": [poisoned, poisoned]}, {})
    state = text_of(table.ask("party")["state"])
    assert "Listed more than once, and only the first counts: Poisoned." in state
    assert "no longer has" not in state
    table.act("end_round", "c1", "c2")
    assert table.fields("c1")["health"] == 75


def test_a_sheet_that_a_calculator_refuses_is_named(table):
    wounds = [{"id": "lingering-harm", "damage": 999}] * 101
    who = table.add("Haldi"), table.add("Rikazz", conditions=wounds)
    assert table.action_form("end_round", *who)["error"].startswith(
        "Rikazz: Lingering harm must be"
    )
    assert table.action_form("save", *who, dc=0)["error"].startswith("DC must be")


@pytest.mark.parametrize("name", ["", "  ", "x" * 400], ids=["empty", "blank", "long"])
def test_an_import_refuses_a_name_that_the_sheet_would(table, name):
    listed = [{"id": id, "name": each, "fields": {}} for id, each in [("a", "Ann"), ("b", name)]]
    file = stored(characters=listed)
    assert table.ask("edit", edit="import", text=file)["error"] == (
        "That file was not imported. Character 2 in it needs a name of 1 to 100 characters."
    )
    assert table.party is None
    table.party = file
    assert table.ask("party")["roster"].count("data-choose") == 2


def test_an_entry_can_be_written_as_its_name(table):
    file = stored({"conditions": ["Prone", {"id": "Asleep on your feet"}], "abilities": ["Locks"]})
    id = table.edit("import", text=file)["chosen"]
    assert "rw-notice" not in table.ask("party")["state"]
    assert "Locks (0)" in table.ask("calculate", calculator="check")["picks"]["efficacy"]
    table.edit("put on", id=id, condition="prone")
    assert table.conditions(id) == ["prone", "asleep-on-your-feet"]
