"""The form shows all that its answer used, and an answer claims only what has happened."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import (
    action,
    enter_dice,
    fill,
    go,
    join,
    live,
    member,
    put_on,
    set_on_sheet,
    stored_party,
)

# The worker hears nothing, and so loads nothing, until the page calls releasePython().
HOLD_PYTHON = """
  const post = Worker.prototype.postMessage;
  const released = new Promise((resolve) => { window.releasePython = resolve; });
  Worker.prototype.postMessage = function (message) {
    released.then(() => post.call(this, message));
  };
"""


def test_a_tick_that_is_taken_back_leaves_the_sheet_in_charge(page):
    page.goto("tharsis/party/")
    join(page, "Haldi")
    set_on_sheet(page, "strength", 14)
    put_on(page, "Exhausted")
    page.get_by_label("Character", exact=True).select_option(label="Nobody")
    go(page, "Checks")
    check = live(page, "check")
    fill(check, {"conditions": ["blind"]})
    check.get_by_label("Blind").uncheck()
    page.get_by_label("Character", exact=True).select_option(label="Haldi")
    expect(check.locator(".rw-outlook")).to_contain_text("55%")
    check.get_by_label("Exhausted").uncheck()
    check.get_by_text("More options").tap()
    expect(check.get_by_text("Typed over Haldi’s sheet: conditions.")).to_be_visible()
    expect(check.locator(".rw-outlook")).to_contain_text("65%")


def test_a_calculator_among_the_rules_applies_its_roll_only_when_asked(page):
    page.goto("one-hero/party/")
    join(page, "Ash")
    set_on_sheet(page, "mp", 0)
    go(page, "HP, MP and rest")
    rest = live(page, "long_rest")
    rest.get_by_role("button", name="Roll", exact=True).tap()
    die = int(rest.locator(".rw-die").text_content())

    def mp():
        return stored_party(page, "one-hero")["characters"][0]["fields"]["mp"]

    assert mp() == 0
    rest.get_by_role("button", name="Apply to Ash").tap()
    expect(rest.locator("[name=mp]")).to_have_value(str(die))
    expect(rest.get_by_role("button", name="Apply to Ash")).to_have_count(0)
    assert mp() == die
    rest.get_by_role("button", name="Undo").click()
    expect(rest.locator("[name=mp]")).to_have_value("0")
    expect(rest.locator(".rw-rolled")).to_be_empty()


def test_an_input_shows_only_while_it_counts(page):
    page.goto("tharsis/fighting/")
    form = live(page, "round_end")
    expect(form.locator("[name=lingering]")).to_be_hidden()
    fill(form, {"conditions": ["lingering-harm"]})
    form.locator("[name=lingering]").fill("5")
    expect(form.locator("dd")).to_have_text("5")
    form.locator("[value=lingering-harm]").uncheck()
    expect(form.locator("[name=lingering]")).to_be_hidden()


def test_what_is_shown_before_a_roll_follows_the_sheet_after_an_action(page):
    page.goto("tharsis/party/")
    join(page, "Haldi")
    blow = action(page, "take_blow")
    fill(blow, {"damage": 5})
    blow.get_by_role("button", name="Apply").tap()
    put_on(page, "Asleep")
    expect(blow.locator(".rw-outlook").get_by_text("Health 95 → 85 · Asleep ends")).to_be_visible()


def test_conditions_are_offered_for_removal_after_a_rest(page):
    page.goto("tharsis/party/")
    join(page, "Haldi")
    for condition in ("Asleep", "Prone", "Drunk"):
        put_on(page, condition)
    rest = action(page, "rest")
    rest.get_by_role("button", name="Apply").tap()
    rest.get_by_role("button", name="End Prone").click()
    expect(member(page, "Haldi").locator("small")).to_have_text("Drunk")
    expect(rest.get_by_role("button", name="End Drunk")).to_be_enabled()


def test_the_recovery_page_rounds_a_broken_night_once_with_no_character(page):
    page.goto("tharsis/recovery/")
    night = live(page, "party_rest")
    fill(night, {"constitution": 12, "hours": 3, "campfire": True})
    night.get_by_role("button", name="Add stretch").tap()
    fill(night, {"hours": 3})
    # The stretches are worth 47½ and 28½, so rounding each would give 75.
    expect(night.locator("dd")).to_have_text(["76", "96", "72"])
    expect(night.get_by_text("Hourly rates awake").first).to_be_hidden()


def test_a_step_up_and_back_empties_an_optional_number(page):
    page.goto("one-hero/rolling/")
    save = live(page, "save")
    save.get_by_text("More options").tap()
    for step, value in [("Raise", "1"), ("Lower", ""), ("Lower", "")]:
        save.get_by_role("button", name=f"{step} Caster's stat").click()
        expect(save.locator("[name=caster_stat]")).to_have_value(value)
    expect(save.locator(".rw-outlook")).to_have_text("Success 50%")
    expect(save.locator("[name=tn]")).to_be_visible()


def test_the_form_shows_a_links_values_however_they_are_spelt(page):
    query = "check.conditions=Exhausted&check.modifier=+3&contest.in_place=B&check.possible=yes"
    page.goto(f"tharsis/checks/?{query}")
    check = live(page, "check")
    expect(check.locator(".rw-outlook")).to_have_text("Success 60%")
    expect(check.locator("[name=modifier]")).to_have_value("3")
    expect(check.locator("[value=exhausted]")).to_be_checked()
    expect(check.locator("[name=possible]")).to_be_checked()
    expect(live(page, "contest").locator("[name=in_place]")).to_have_value("b")


def test_the_printed_screen_gives_the_reasons_for_its_odds(page):
    page.goto("tharsis/checks/")
    page.get_by_role("button", name="Pin Settle a contest").tap()
    go(page, "GM screen")
    contest = live(page, "contest")
    fill(contest, {"a_helps": 2, "b_conditions": ["exhausted"]})
    contest.get_by_text("More options").tap()
    page.locator(".rw-switches [data-switch=contest_naturals]").check()
    expect(contest).to_contain_text("Your table has switched this on")
    page.emulate_media(media="print")
    printed = page.locator("article").inner_text()
    assert "helps (side A) 2, conditions (side B): Exhausted" in printed
    assert "switched this on: Naturals decide contests" in printed
    assert "Only totals count in a contest" in printed
    assert "Reverence" not in printed


def test_fate_dice_get_a_keyboard_with_signs(page):
    page.goto("guide/cookbook/calculators/")
    ladder = live(page, "ladder")
    expect(enter_dice(ladder, "+", "+", "-", 0)).to_contain_text("1 on the dice, +2 skill = 3")
    assert ladder.locator("[name=dice]").get_attribute("inputmode") is None
    assert live(page, "percentile").locator("[name=dice]").get_attribute("inputmode") == "decimal"


def test_a_roll_leads_to_the_log_which_has_its_date_and_dice(page):
    page.goto("guide/cookbook/calculators/")
    enter_dice(live(page, "percentile"), 70, 3).get_by_role("link", name="Recent rolls").tap()
    entry = page.locator(".rw-log li")
    expect(entry).to_be_in_viewport()
    expect(entry).to_contain_text("d%: [73] = 73")
    expect(entry.locator("small")).to_contain_text(re.compile(r"\d, 20\d\d"))


@pytest.mark.parametrize("reloads", [False, True])
def test_a_sheet_is_neither_faked_nor_dropped_while_python_loads(page, reloads):
    page.goto("tharsis/party/")
    join(page, "Haldi")
    set_on_sheet(page, "strength", 16)
    put_on(page, "Exhausted")
    page.add_init_script(HOLD_PYTHON)
    page.goto("tharsis/checks/")
    check = page.locator("#calc-check")
    expect(check.get_by_role("progressbar")).to_be_visible()
    expect(check.locator(".rw-outlook")).to_be_hidden()
    fill(check, {"modifier": 1, "conditions": ["prone"]})
    fill(check, {"modifier": 0})
    if reloads:
        page.reload()
        check.get_by_text("More options").tap()
    enter_dice(check, 11)
    page.evaluate("releasePython()")
    expect(check.locator(".rw-lead")).to_have_text("Success 45%")
    expect(check.locator(".rw-rolled")).to_contain_text("= 9, short of DC 10")
    expect(check.locator("[name=modifier]")).to_have_value("0")
    ticked = check.locator(".rw-chip:has(:checked)")
    expect(ticked).to_have_text(["Exhausted", "Prone"])
    check.get_by_label("Exhausted").tap()
    expect(check.locator(".rw-lead")).to_have_text("Success 55%")
    expect(ticked).to_have_text(["Prone"])
