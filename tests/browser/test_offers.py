"""A calculator's offer to change a sheet is taken once, and is not lost before it is taken."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import (
    end_double_tap,
    enter_dice,
    fill,
    go,
    join,
    live,
    put_on,
    set_on_sheet,
    spot_of,
    stall_python,
    stored_party,
)


@pytest.fixture
def save(page):
    """The saving throw calculator, with Haldi chosen and 10 damage at stake."""
    page.goto("tharsis/party/")
    join(page, "Haldi")
    go(page, "Calculators")
    form = live(page, "save")
    fill(form, {"damage": 10})
    return form


def fields(page, game="tharsis"):
    return stored_party(page, game)["characters"][0]["fields"]


def apply(form):
    form.get_by_role("button", name="Apply to").tap()
    expect(form.get_by_role("button", name="Undo")).to_be_visible()


def test_applied_dice_are_spent(page, save):
    enter_dice(save, 3)
    apply(save)
    expect(save.locator("[name=dice]")).to_have_value("")
    save.get_by_role("button", name="Use these").tap()
    expect(save.locator("[data-dice]")).to_contain_text("needs")
    expect(save.get_by_role("button", name="Undo")).to_be_visible()
    expect(save.get_by_role("button", name="Apply to")).to_have_count(0)
    assert fields(page)["health"] == 90


def test_a_reload_during_apply_applies_the_dice_once_and_spends_them(page, save):
    expect(enter_dice(save, 3)).to_contain_text("Health 100 → 90")
    stall_python(page)
    save.get_by_role("button", name="Apply to").tap()
    page.reload()
    live(page, "save")
    expect(save.locator("[name=dice]")).to_have_value("")
    expect(save.locator(".rw-rolled")).to_be_empty()
    assert fields(page)["health"] == 90


def test_an_offer_with_no_dice_gives_way_until_it_is_asked_for_again(page):
    page.goto("one-hero/party/")
    join(page, "Ash")
    set_on_sheet(page, "mp", 0)
    go(page, "Calculators")
    trade = live(page, "sacrifice")
    spot = spot_of(trade.get_by_role("button", name="Apply to Ash"))
    page.touchscreen.tap(*spot)
    expect(trade.locator("[name=hp]")).to_have_value("8")
    expect(trade.locator(".rw-changes")).to_have_text(["HP 10 → 8 · MP 0 → 1"])
    expect(trade.locator("dd")).to_have_text(["8", "1"])
    assert page.evaluate("spot => document.elementFromPoint(...spot).innerText", spot) == "Applied"
    trade.get_by_role("button", name="Work it out again").tap()
    expect(trade.locator(".rw-changes")).to_have_text(["HP 8 → 6 · MP 1 → 2"])
    end_double_tap(page)
    apply(trade)
    trade.get_by_role("button", name="Undo").tap()
    expect(trade.get_by_role("button", name="Apply to Ash")).to_be_enabled()
    assert (fields(page, "one-hero")["hp"], fields(page, "one-hero")["mp"]) == (8, 1)


def test_what_was_applied_to_one_character_is_not_shown_for_the_next(page):
    page.goto("tharsis/party/")
    for name in ("Rikazz", "Haldi"):
        join(page, name)
        put_on(page, "Poisoned")
    go(page, "Fighting")
    round = live(page, "round_end")
    apply(round)
    page.get_by_label("Character", exact=True).select_option(label="Rikazz")
    expect(round.get_by_role("button", name="Apply to Rikazz")).to_be_enabled()
    expect(round.get_by_role("button", name="Undo")).to_have_count(0)


def test_roll_is_offered_only_while_there_are_dice_to_roll(page):
    page.goto("tharsis/fighting/")
    round = live(page, "round_end")
    roll = round.get_by_role("button", name="Roll", exact=True)
    expect(roll).to_be_hidden()
    round.get_by_label("Diseased").tap()
    expect(roll).to_be_visible()
    round.get_by_label("Diseased").tap()
    expect(roll).to_be_hidden()


def test_a_roll_outlasts_a_look_at_the_log_where_it_stands_once(page, save):
    enter_dice(save, 3).get_by_role("link", name="Recent rolls").tap()
    expect(page.locator(".rw-log li")).to_contain_text(["This roll has not changed the sheet."])
    page.go_back()
    expect(save.locator(".rw-die")).to_have_text("3")
    apply(save)
    assert fields(page)["health"] == 90
    save.get_by_role("link", name="Recent rolls").tap()
    expect(page.locator(".rw-log li")).to_have_count(1)
    expect(page.locator(".rw-log li")).to_contain_text("Health 100 → 90")
    expect(page.locator(".rw-log li")).not_to_contain_text("has not changed")
    page.go_back()
    expect(live(page, "save").locator(".rw-rolled")).to_be_empty()


def test_a_roll_for_a_sheet_that_has_since_changed_is_not_brought_back(page, save):
    expect(enter_dice(save, 3)).to_contain_text("Health 100 → 90")
    go(page, "Party")
    put_on(page, "Exhausted")
    go(page, "Calculators")
    expect(live(page, "save").locator("[name=damage]")).to_have_value("10")
    expect(save.locator(".rw-rolled")).to_be_empty()
