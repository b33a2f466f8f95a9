"""An answer shows all that it used, uses all that it shows, and claims nothing that is not so."""

import json
import re

import lxml.html
import pytest

WATCH = {"hours": 8, "health_rate": 3, "stamina_rate": 3, "willpower_rate": 3}


def calculate(table, calculator, *, dice=None, across=None, **inputs):
    asked = {"inputs": inputs, "dice": dice, "roll": dice is not None, "across": across}
    return table.ask("calculate", calculator=calculator, **asked)


def test_sleepers_get_the_sleeping_rate_whatever_was_typed_for_a_watch(table):
    id = table.add("Haldi", health=1, constitution=14)
    stretches = [WATCH | {"asleep": True}, WATCH | {"asleep": False, "hours": 2}]
    assert table.action_form("rest", id, stretches=stretches)["idle"][-3:] == [
        f"stretches.0.{pool}_rate" for pool in ("health", "stamina", "willpower")
    ]
    working = table.act("rest", id, stretches=stretches)["log"][0]["working"]
    assert table.fields(id)["health"] == 1 + 80 + 8
    assert working[:2] == [
        "Health, 8 h asleep: 10 an hour (9 + 1 for a score of 14)",
        "Health, 2 h awake: 4 an hour (3 + 1 for a score of 14)",
    ]


def test_the_stage_of_lost_sleep_follows_the_hours(table):
    id = table.add("Haldi", level=12, constitution=14)
    for hours, conditions in [(120, ["tired"]), (170, ["asleep-on-your-feet"]), (17, [])]:
        table.edit("set", id=id, path="hours_awake", value=hours)
        assert table.conditions(id) == conditions


def test_a_short_sleep_leaves_the_stage_that_the_hours_still_reach(table):
    fields = {"level": 12, "constitution": 14, "hours_awake": 170, "conditions": [{"id": "tired"}]}
    haldi = {"id": "c1", "name": "Haldi", "fields": fields}
    table.party = json.dumps({"format": 1, "game": "tharsis", "characters": [haldi]})
    table.act("rest", "c1", stretches=[{"hours": 1}])
    assert table.fields("c1")["hours_awake"] == 156
    assert table.conditions("c1") == ["asleep-on-your-feet"]


def test_a_stage_put_on_by_hand_outlasts_other_changes(table):
    id = table.add("Haldi", "tired", health=5, constitution=12)
    table.act("take_blow", id, damage=1)
    assert table.conditions(id) == ["tired"]


def test_a_result_is_hidden_only_if_the_outcome_says_it(table, text_of):
    before_roll = calculate(table, "conditions", conditions=["silenced"])["before_roll"]
    assert text_of(before_roll) == "You can act Casting no Silenced"


def test_adding_up_conditions_says_something_of_each(table, tharsis, text_of):
    for id in tharsis.conditions:
        assert (
            text_of(calculate(table, "conditions", conditions=[id])["before_roll"]) != "You can act"
        )


def test_what_is_typed_over_a_sheet_is_marked(table, text_of):
    table.add("Haldi", "exhausted", "prone", strength=14)
    reply = calculate(table, "check", conditions=[], modifier="2")
    assert reply["typed_over"] == ["conditions"]
    assert text_of(reply["before_roll"]) == "Success 65% Typed over Haldi’s sheet: conditions."
    assert calculate(table, "check", conditions=["prone", "exhausted"])["typed_over"] == []


def test_conditions_that_change_nothing_are_not_passed_off_as_used(table, text_of):
    ticked = calculate(table, "save", conditions=["exhausted", "blind"])
    assert text_of(ticked["before_roll"]) == "Success 45% No difference here: Blind."
    table.add("Haldi", "exhausted", "blind")
    assert text_of(calculate(table, "save")["before_roll"]).endswith("sheet: Exhausted.")


def test_a_roll_among_the_rules_offers_its_change_and_claims_nothing(hero_table, text_of):
    id = hero_table.add("Ash", mp=0)
    reply = calculate(hero_table, "long_rest", dice="3")
    assert hero_table.fields(id)["mp"] == 0
    assert "regain" not in json.dumps(reply)
    assert reply["log"][0]["working"][-1] == "This roll has not changed the sheet."
    assert text_of(reply["answer"]).endswith("would change the sheet MP 0 → 3 Apply to Ash")
    [offer] = lxml.html.fromstring(reply["answer"]).xpath("//*[@data-apply]")
    hero_table.act(offer.get("data-apply"), id, dice=offer.get("data-faces"))
    assert hero_table.fields(id)["mp"] == 3


@pytest.mark.parametrize(
    ("calculator", "inputs", "change"),
    [
        ("save", {"damage": 9, "dice": "2"}, "Health 10 → 1"),
        ("round_end", {}, "Health 10 → 5"),
        ("recovery", {"hours": 1}, "Health 10 → 19 · Hours awake 30 → 20"),
        (
            "recovery",
            {"hours": 1, "asleep": False, "health_awake": 2},
            "Health 10 → 12 You will be asked about: Poisoned.",
        ),
        ("recovery", {"hours": 99, "health_missing": ""}, "Health 10 → 100"),
        ("party_rest", {}, "Health 10 → 82"),
        ("sleep", {"hours_asleep": 2}, "Hours awake 30 → 10"),
    ],
)
def test_every_calculator_that_bears_on_a_sheet_offers_to_apply(
    table, text_of, calculator, inputs, change
):
    table.add("Haldi", "poisoned", health=10, level=11, hours_awake=30)
    reply = calculate(table, calculator, **inputs)
    assert change in text_of(reply.get("answer", reply["before_roll"]))


def test_nothing_is_offered_that_would_change_nothing(table):
    table.add("Haldi")
    assert "data-apply" not in json.dumps(calculate(table, "save", dice="2"))


@pytest.mark.parametrize(
    ("calculator", "inputs", "idle"),
    [
        ("round_end", {"lingering": 5}, ["lingering", "max_health", "poison_share"]),
        ("round_end", {"conditions": ["lingering-harm", "poisoned"]}, []),
        ("attack", {"blind_fighting": True}, ["blind_fighting"]),
        ("ability", {"modifier": 5}, ["conditions", "modifier"]),
    ],
)
def test_an_input_that_counts_for_nothing_is_hidden(table, calculator, inputs, idle):
    reply = calculate(table, calculator, **inputs)
    assert (reply["idle"], reply["folded"]) == (idle, "")


@pytest.mark.parametrize(
    ("calculator", "inputs", "die", "said"),
    [
        ("save", {"dc": 25}, 20, "short of DC 25, but a natural 20 succeeds anyway"),
        ("check", {"modifier": 9}, 1, "reaching DC 10, but a natural 1 fails anyway"),
        ("check", {"possible": False}, 15, "but no roll can do the impossible"),
        ("attack", {"defense": 25}, 20, "short of Defense 25, but a natural 20 hits anyway"),
        ("defend", {"modifier": 9}, 1, "reaching Defense 10, but a natural 1 misses anyway"),
    ],
)
def test_the_working_says_what_decided(tharsis, calculator, inputs, die, said):
    assert tharsis.run(calculator, inputs, dice=[die]).working[0].endswith(said)


@pytest.mark.parametrize(
    ("calculator", "conditions", "said"),
    [
        ("attack", ["stunned"], "Can't attack: the turn is lost Hit 0%"),
        (
            "attack",
            ["frightened", "held"],
            "Can't attack: Frightened and Held, the attacker cowers Hit 0%",
        ),
        ("defend", ["asleep"], "The foe can't attack You are hit 0%"),
        ("drunk_cast", ["silenced"], "You can't cast at all The spell starts 0%"),
    ],
)
def test_what_rules_an_attempt_out_is_said_before_the_roll(
    table, text_of, calculator, conditions, said
):
    assert text_of(calculate(table, calculator, conditions=conditions)["before_roll"]) == said


def test_a_group_is_told_who_lacks_the_picked_score(table, text_of):
    lacking = table.add("Haldi")
    having = table.add("Rikazz", other_scores=[{"name": "Charm", "score": 16}])
    reply = table.action_form("save", lacking, having, picks={"modifier": "other_scores.charm"})
    assert text_of(reply["before_roll"]) == (
        "Haldi Success 55% Haldi has no Charm. Constitution modifier is used instead. "
        "From Haldi’s sheet: Constitution modifier 0. "
        "Rikazz Success 70% From Rikazz’s sheet: Charm 3."
    )
    assert re.findall(r"selected>(\w+)", reply["picks"]["modifier"]) == ["Charm"]


def test_an_actions_form_names_the_changes_that_no_die_can_alter(table, text_of):
    id = table.add("Haldi", "asleep", "diseased", "blind", conditions__2__rounds=1)
    blow = text_of(table.action_form("take_blow", id, damage=5)["before_roll"])
    assert "Health 100 → 90 · Asleep ends" in blow
    round = text_of(table.action_form("end_round", id)["before_roll"])
    assert "Blind ends" in round
    assert "Health 100" not in round


def test_after_a_rest_the_sleeper_wakes_and_the_rest_are_offered(table, text_of):
    id = table.add("Haldi", "asleep", "prone", "drunk", "exhausted", "diseased")
    night = [{"hours": 8, "bed": 2}]
    before_roll = text_of(table.action_form("rest", id, stretches=night)["before_roll"])
    assert "Asleep ends You will be asked about: Prone, Drunk, Exhausted." in before_roll
    answer = text_of(table.act("rest", id, stretches=night)["answer"])
    assert re.search("Ruling: .* End Prone End Drunk End Exhausted$", answer)
    table.edit("take off", id=id, condition="drunk")
    assert table.conditions(id) == ["prone", "exhausted", "diseased"]


def test_a_closed_fold_names_its_options_in_use(table):
    inputs = {"helps": 2, "possible": False, "conditions": ["exhausted"], "dc": 5}
    assert calculate(table, "check", **inputs)["folded"] == (
        "helps 2, it can be done at all: no, Exhausted"
    )


def test_a_suggestion_that_stands_in_for_an_input_is_shown(make_table):
    table = make_table("calculators: {c: {inputs: {a: {}, b: {suggest: a + 1}}, steps: {x: b}}}")
    assert calculate(table, "c", a=4)["suggested"] == {"b": "5"}


def test_a_chart_is_of_a_result_that_moves(table, text_of):
    assert text_of(calculate(table, "recovery", across="dexterity")["across"]).startswith(
        "Stamina by Dexterity"
    )
    flat = calculate(table, "round_end", across="lingering")["across"]
    assert text_of(flat) == "No difference here: Lingering harm."


def test_charted_bands_are_distinct_and_in_order(make_table):
    bands = ", ".join(f"b{n}: {{label: B{n}, if: die + bonus > {16 - 2 * n}}}" for n in range(8))
    table = make_table(f"""
        calculators:
          c:
            inputs: {{bonus: {{across: [0, 12]}}}}
            steps: {{die: {{roll: d6}}, band: {{bands: {{{bands}, b8: B8}}}}}}
    """)
    chart = lxml.html.fromstring(calculate(table, "c", across="bonus")["across"])
    key = chart.xpath("//*[@class='rw-key']/span")
    assert [each.text_content() for each in key] == [f"B{n}" for n in range(9)]

    def looks(lines):
        return [(line.get("class"), line.get("stroke-dasharray")) for line in lines]

    drawn = looks(chart.xpath("//*[@class='rw-chart']/svg/polyline"))
    assert len(set(drawn)) == 9
    assert looks(each.find(".//polyline") for each in key) == drawn


def test_waking_hours_earn_only_the_rates_that_were_typed(table, text_of):
    table.add("Haldi", health=1, stamina=1, willpower=1, dexterity=14, level=11, hours_awake=30)
    before_roll = text_of(calculate(table, "recovery", asleep=False, health_awake=3)["before_roll"])
    assert "Health 24 Stamina 0 Willpower 0 Hours to full health 33 Gap: we have no" in before_roll
    assert before_roll.endswith("would change the sheet Health 1 → 25 Apply to Haldi")


def test_a_waking_rate_that_is_left_behind_does_not_count_asleep(table, text_of):
    table.add("Haldi", health=1, stamina=1, level=11, hours_awake=30)
    before_roll = text_of(calculate(table, "recovery", health_awake=3)["before_roll"])
    assert "Health 1 → 73 · Stamina 1 → 97 · Hours awake 30 → 0" in before_roll


@pytest.mark.parametrize(("dice", "ticks"), [("20 5", 1), ("19 20", 0)])
def test_a_natural_20_in_a_contest_ticks_the_ability_that_took_part(table, dice, ticks):
    id = table.add("Haldi", abilities=[{"name": "Hiding"}])
    asked = {"picks": {"a_efficacy": "abilities.hiding"}, "dice": dice, "roll": True}
    reply = table.ask("calculate", calculator="contest", **asked)
    assert ("Hiding: practice ticks 0 → 1" in reply["answer"]) == bool(ticks)
    table.ask("apply", action="contest", character=id, **asked)
    assert table.fields(id)["abilities"][0]["ticks"] == ticks


@pytest.mark.parametrize(
    ("inputs", "named"), [({"hp": 10, "mp": 0}, "HP now, MP now"), ({"hp": 30, "mp": 0}, "MP now")]
)
def test_a_typed_value_never_takes_the_place_of_the_sheets(hero_table, text_of, inputs, named):
    id = hero_table.add("Birch", max_hp=30, mp=4)
    before_roll = calculate(hero_table, "sacrifice", **inputs)["before_roll"]
    why = f"Reset to apply this, as typed values would replace Birch’s own: {named}."
    assert text_of(before_roll).endswith(why)
    assert "data-apply" not in before_roll
    refused = hero_table.ask("apply", action="trade", character=id, inputs=inputs, dice="")
    assert (refused["error"], hero_table.fields(id)["hp"]) == (why, 30)


def test_a_typed_value_that_is_not_overwritten_leaves_the_offer(hero_table, text_of):
    hero_table.add("Birch", max_hp=30, mp=4)
    before_roll = calculate(hero_table, "sacrifice", hp=30, casting_stat=18)["before_roll"]
    assert text_of(before_roll).endswith("HP 30 → 28 · MP 4 → 5 Apply to Birch")


def test_conditions_can_be_ticked_on_top_of_the_sheets(table):
    ticked = ["(sheet)", "prone", "blind"]
    assert calculate(table, "check", conditions=ticked)["values"]["conditions"] == ticked[1:]
    table.add("Haldi", "exhausted", "blind")
    for typed in (ticked, ",".join(ticked)):
        used = calculate(table, "check", conditions=typed)["values"]["conditions"]
        assert used == ["exhausted", "blind", "prone"]
