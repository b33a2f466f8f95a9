import pytest


def test_a_round_ends(table, text_of):
    id = table.add(
        "Haldi", "diseased", "poisoned", "lingering-harm", "lingering-harm",
        conditions__1__share="1/10",
        conditions__2__damage=3, conditions__2__rounds=1,
        conditions__3__damage=5, conditions__3__rounds=3,
    )  # fmt: skip
    reply = table.act("end_round", id, dice="2")
    assert table.fields(id)["health"] == 100 - 2 - 10 - 8
    assert table.conditions(id) == ["diseased", "poisoned", "lingering-harm"]
    assert table.fields(id)["conditions"][2]["rounds"] == 2
    assert "Health 100 → 80 · Lingering harm ends" in text_of(reply["answer"])


def test_real_dice_go_to_each_character_in_turn(table):
    one, well, two = table.add("One", "diseased"), table.add("Well"), table.add("Two", "diseased")
    table.act("end_round", one, well, two, dice="1, 4")
    assert [table.fields(id)["health"] for id in (one, well, two)] == [99, 100, 96]


@pytest.mark.parametrize("dice", ["1", "1, 2, 3", "1, 5", "1, x"])
def test_wrong_dice_change_nobody(table, dice):
    who = table.add("One", "diseased"), table.add("Two", "diseased")
    reply = table.act("end_round", *who, dice=dice)
    assert reply["field"] == "dice"
    assert [table.fields(id)["health"] for id in who] == [100, 100]


def test_a_blow_doubles_once_and_wakes_a_sleeper(table):
    id = table.add("Haldi", "asleep", "stunned")
    table.act("take_blow", id, damage=7)
    assert (table.fields(id)["health"], table.conditions(id)) == (86, ["stunned"])


def test_an_enemys_attack_meets_the_characters_defense_and_conditions(table):
    id = table.add("Haldi", "prone", "tired", defense=14)
    table.act("defend", id, damage=6, dice="8")
    assert table.fields(id)["health"] == 100
    table.act("defend", id, damage=6, dice="9")
    assert table.fields(id)["health"] == 94


def test_a_rest_of_several_stretches_is_rounded_once(table):
    id = table.add("Haldi", health=1, stamina=95, constitution=12)
    # Each hour is worth 9½ × 1⅔ = 15⅚, so rounding each would give 45.
    table.act("rest", id, stretches=[{"hours": 1, "campfire": True}] * 3)
    assert (table.fields(id)["health"], table.fields(id)["stamina"]) == (1 + 47, 100)


def test_resting_awake_gains_only_the_rates_that_were_typed(table):
    id = table.add("Haldi", health=1, stamina=1)
    reply = table.act("rest", id, stretches=[{"hours": 2, "asleep": False, "stamina_rate": 4}])
    assert (table.fields(id)["health"], table.fields(id)["stamina"]) == (1, 9)
    assert "Gap: we have no rates for resting awake" in reply["answer"]


def test_a_rest_follows_the_tables_switch(table):
    id = table.add("Haldi", health=1)
    table.switches = {"reverence_adds": True}
    stretches = [{"hours": 1, "campfire": True, "reverence": True}]
    assert (
        "Your table has switched this on"
        in table.action_form("rest", id, stretches=stretches)["before_roll"]
    )
    table.act("rest", id, stretches=stretches)
    assert table.fields(id)["health"] == 1 + 24


def test_a_bleeding_wound_stops_only_health(table):
    id = table.add("Haldi", "lingering-harm", conditions__0__bleeding=True, health=1, stamina=1)
    table.act("rest", id)
    assert (table.fields(id)["health"], table.fields(id)["stamina"]) == (1, 97)


def test_conditions_run_out_during_a_rest(table):
    id = table.add(
        "Haldi", "exhausted", "blind", "drunk", conditions__1__hours=2, conditions__2__hours=3
    )
    table.act("rest", id, stretches=[{"hours": 2}])
    assert table.conditions(id) == ["exhausted", "drunk"]
    table.act("rest", id, stretches=[{"hours": 1, "sheltered": True}])
    assert table.conditions(id) == []


def test_hard_days_and_sleeping_them_off(table):
    veteran, novice = table.add("Veteran", level=11, health=1), table.add("Novice")
    table.act("pass_days", veteran, novice, days=5, no_sleep=True, no_water=True, no_food=True)
    assert (table.conditions(veteran), table.conditions(novice)) == (["tired"], [])
    table.act("pass_days", veteran, days=1, no_sleep=True, no_water=True, no_food=True)
    assert table.conditions(veteran) == ["asleep-on-your-feet"]
    table.act("rest", veteran, stretches=[{"hours": 2}])
    assert (table.fields(veteran)["hours_awake"], table.conditions(veteran)) == (124, ["tired"])
    assert table.fields(veteran)["health"] == 1 + 18 // 4
    table.act("eat_and_drink", veteran)
    table.act("rest", veteran, stretches=[{"hours": 1}])
    assert (table.fields(veteran)["health"], table.conditions(veteran)) == (5 + 9, [])


def test_a_change_past_a_fields_limit_changes_nothing(table):
    id = table.add("Haldi", health=-99999)
    assert "Nothing was changed" in table.act("take_blow", id, damage=1)["error"]
    assert table.fields(id)["health"] == -99999


def test_a_hero_trades_hp_and_rests(hero_table):
    id = hero_table.add("Hero", hp=9, mp=0, wis=14, casts_with="wis")
    hero_table.act("trade", id, hp_offered=9)
    assert (hero_table.fields(id)["hp"], hero_table.fields(id)["mp"]) == (1, 4)
    hero_table.act("long_rest", id, dice="4")
    assert hero_table.fields(id)["mp"] == 7


@pytest.mark.parametrize("action", ["check", "save", "attack"])
def test_a_natural_20_ticks_the_ability_that_took_part(table, action):
    id = table.add("Rikazz", abilities=[{"name": "Tracking"}, {"name": "Locks"}])
    for die, picks in [
        ("19", {"efficacy": "abilities.locks"}),
        ("20", {}),
        ("20", {"efficacy": "abilities.locks"}),
    ]:
        table.act(action, id, dice=die, picks=picks)
    assert [ability["ticks"] for ability in table.fields(id)["abilities"]] == [0, 1]


@pytest.mark.parametrize("action", ["start_turn", "rest", "pass_days"])
def test_off_balance_lasts_until_the_next_turn(table, action):
    id = table.add("Haldi", "off-balance")
    table.act("end_round", id)
    assert table.conditions(id) == ["off-balance"]
    table.act(action, id)
    assert table.conditions(id) == []


def test_a_rest_says_when_rounds_are_still_to_run(table):
    id = table.add("Haldi", "lingering-harm", conditions__0__rounds=2)
    assert "still has rounds to run" in table.action_form("rest", id)["before_roll"]


def test_a_missing_die_is_asked_for_by_name(table):
    who = table.add("One", "diseased"), table.add("Two", "diseased")
    assert table.act("end_round", *who, dice="1")["error"].startswith(
        "Two: This roll needs another die"
    )


CURSES = """
    conditions: {cursed: Unlucky.}
    details: {rounds: {optional: true}}
    calculators:
      luck: {inputs: {hp: {max: 10, sheet: hp}}, steps: {left: hp}}
    sheet:
      status: luck
      fields: {hp: {max: 99}, conditions: {type: conditions, default: cursed}}
    actions:
      curse: {use: luck, changes: [{add: conditions, condition: cursed, with: {rounds: 3}}]}
"""


def test_adding_a_condition_again_renews_its_details(make_table):
    table = make_table(CURSES)
    id = table.add("Ash")
    table.act("curse", id)
    assert table.fields(id)["conditions"] == [{"id": "cursed", "rounds": 3}]


def test_a_status_that_refuses_does_not_hide_the_sheet(make_table):
    table = make_table(CURSES)
    table.add("Ash", hp=11)
    state = table.ask("party")["state"]
    assert "Luck: Hp must be" in state
    assert 'value="11"' in state
