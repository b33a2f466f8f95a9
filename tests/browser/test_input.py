"""Nothing that a player types or taps is lost, or lands on the wrong thing."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import (
    action,
    box_on_sheet,
    choose,
    double_tap,
    end_double_tap,
    enter_dice,
    export,
    fill,
    go,
    join,
    live,
    member,
    put_on,
    set_on_sheet,
    spot_of,
    stall_python,
    stored_party,
    type_on_sheet,
)


@pytest.fixture
def haldi(page):
    page.goto("tharsis/party/")
    join(page, "Haldi")
    return member(page, "Haldi")


def take_a_blow(page, damage):
    blow = action(page, "take_blow")
    fill(blow, {"damage": damage})
    blow.get_by_role("button", name="Apply").tap()
    return blow


def second_tab(page, address="tharsis/party/"):
    other = page.context.new_page()
    other.goto(address)
    return other


def test_an_export_holds_what_was_just_typed(page, haldi):
    type_on_sheet(page, "max_health", 60)
    assert export(page)["characters"][0]["fields"]["max_health"] == 60


def test_undo_takes_back_the_typing_and_says_so_and_redo_restores_it(page, haldi):
    take_a_blow(page, 7)
    type_on_sheet(page, "stamina", 42)
    undo, redo = page.locator("[data-undo]"), page.locator("[data-redo]")
    expect(undo).to_have_text("Undo Haldi: Stamina 100 → 42")
    undo.tap()
    expect(haldi).to_contain_text("Health 93/100 Stamina 100/100")
    expect(box_on_sheet(page, "stamina")).to_have_value("100")
    expect(undo).to_have_text("Undo Haldi: Take a blow")
    redo.tap()
    expect(haldi).to_contain_text("Health 93/100 Stamina 42/100")
    expect(redo).to_be_disabled()


def test_typing_outlasts_a_reload_that_comes_before_python_answers(page, haldi):
    stall_python(page)
    type_on_sheet(page, "health", 42)
    page.reload()
    expect(haldi).to_contain_text("Health 42/100")
    expect(page.locator("[data-undo]")).to_have_text("Undo Haldi: Health 100 → 42")


def test_an_action_that_a_reload_interrupts_is_applied_once(page, haldi):
    action(page, "take_blow")
    stall_python(page)
    take_a_blow(page, 7)
    for _ in range(2):
        page.reload()
        expect(haldi).to_contain_text("Health 93/100")
    expect(page.locator(".rw-log li")).to_have_count(1)


def test_a_half_filled_action_and_name_outlast_a_reload(page, haldi):
    join(page, "Rikazz")
    save = action(page, "save")
    save.get_by_label("Haldi").check()
    fill(save, {"dc": 15})
    save.get_by_text("I rolled…").tap()
    save.locator("[name=dice]").fill("4, ")
    page.get_by_label("New character’s name").fill("Erem")
    page.reload()
    expect(save.locator(".rw-outlook .rw-lead")).to_have_text(["Success 30%"] * 2)
    expect(save.locator("[name=dice]")).to_have_value("4, ")
    expect(page.get_by_label("New character’s name")).to_have_value("Erem")


def test_the_lab_keeps_its_typing_even_if_the_address_lags(page):
    page.goto("tharsis/dice/")
    lab = page.locator("rules-lab")
    expect(lab).to_have_attribute("data-live", "")
    page.evaluate("() => { history.replaceState = () => {}; }")
    fill(lab, {"c": "d8! + 5"})
    page.reload()
    expect(lab.locator(".rw-key span")).to_have_text(["3d6", "4d6kh3", "d8! + 5"])


def test_a_mistyped_maximum_destroys_nothing(page, haldi):
    set_on_sheet(page, "max_health", 45)
    set_on_sheet(page, "health", 20)
    set_on_sheet(page, "max_health", 5)
    expect(page.locator("[data-view=state]")).to_contain_text("20, above its maximum of 5")
    set_on_sheet(page, "max_health", 50)
    expect(haldi).to_contain_text("Health 20/50")


def test_the_first_digits_of_a_refused_number_are_not_kept(page, haldi):
    box = type_on_sheet(page, "wisdom", 500)
    field = page.locator("[data-sheet] [data-field=wisdom]")
    expect(field).to_contain_text("from 1 to 100")
    set_on_sheet(page, "stamina", 7)
    expect(haldi).to_contain_text("Stamina 7/100")
    expect(box).to_have_value("500")
    assert export(page)["characters"][0]["fields"]["wisdom"] == 10


def test_undo_takes_back_a_refused_value_only_if_it_was_typed_last(page, haldi):
    undo = page.locator("[data-undo]")
    set_on_sheet(page, "stamina", 7)
    box = type_on_sheet(page, "strength", 500)
    expect(undo).to_have_text("Undo What you typed")
    undo.tap()
    expect(box).to_have_value("10")
    expect(page.locator(".rw-error")).to_have_count(0)
    expect(haldi).to_contain_text("Stamina 7/100")
    type_on_sheet(page, "strength", 500)
    set_on_sheet(page, "health", 40)
    expect(undo).to_have_text("Undo Haldi: Health 100 → 40")
    undo.tap()
    expect(haldi).to_contain_text("Health 100/100 Stamina 7/100")


def test_typing_does_not_follow_the_finger_to_another_character(page, haldi):
    join(page, "Rikazz")
    box = type_on_sheet(page, "health", 42)
    haldi.dispatch_event("click")  # On an iPhone, a button takes no focus from the box.
    expect(page.locator(".rw-name")).to_have_text("Haldi")
    expect(box).to_have_value("100")
    expect(member(page, "Rikazz")).to_contain_text("Health 42/100")


def test_each_tab_has_its_own_choice_and_its_own_undo(page, haldi):
    join(page, "Rikazz")
    set_on_sheet(page, "stamina", 7)
    blow = action(page, "take_blow")
    fill(blow, {"damage": 5})
    other = second_tab(page)
    expect(other.locator(".rw-name")).to_have_text("Rikazz")
    expect(other.locator("[data-undo]")).to_be_disabled()
    choose(other, "Haldi")
    set_on_sheet(other, "health", 50)
    expect(haldi).to_contain_text("Health 50/100")
    blow.get_by_role("button", name="Apply").tap()
    expect(member(other, "Rikazz")).to_contain_text("Health 95/100")
    for _ in range(2):
        page.locator("[data-undo]").click()
    expect(member(other, "Rikazz")).to_contain_text("Health 100/100 Stamina 100/100")
    expect(haldi).to_contain_text("Health 50/100")


def test_a_double_tap_does_one_thing(page, haldi):
    for condition in ("Asleep", "Blind"):
        page.get_by_text("Put on a condition").click()
        double_tap(page.locator("[data-put-on]").get_by_text(condition, exact=True))
    expect(page.locator("#condition-menu")).not_to_have_attribute("open", "")
    put_on(page, "Diseased")
    put_on(page, "Prone")
    double_tap(page.locator("[data-undo]"))
    round = action(page, "end_round")
    round.get_by_text("I rolled…").click()
    round.locator("[name=dice]").fill("3")
    double_tap(round.get_by_role("button", name="Use these"))
    double_tap(page.get_by_role("button", name="Remove Asleep"))
    fields = export(page)["characters"][0]["fields"]
    assert (fields["health"], [each["id"] for each in fields["conditions"]]) == (
        97,
        ["blind", "diseased"],
    )
    expect(page.locator(".rw-error")).to_have_count(0)


def test_a_stepper_stays_under_the_finger_and_counts_every_tap(page, haldi):
    set_on_sheet(page, "health", 2)
    lower = page.get_by_role("button", name="Lower Health")
    lower.tap()
    expect(haldi).to_contain_text("Health 1/100")
    place = lower.bounding_box()
    for _ in range(3):
        page.touchscreen.tap(place["x"] + 20, place["y"] + 20)
    expect(haldi).to_contain_text("Health −2/100")
    expect(page.locator("[data-view=state]")).to_contain_text("what happens at 0 health")
    assert lower.bounding_box() == pytest.approx(place, abs=1)


def test_a_control_stays_put_when_the_page_above_it_grows(page, haldi):
    set_on_sheet(page, "level", 11)
    box = type_on_sheet(page, "hours_awake", 17)
    expect(page.locator("[data-undo]")).to_contain_text("0 → 17")
    page.add_style_tag(content="* { overflow-anchor: none }")  # As in Safari.
    place = box.bounding_box()
    page.keyboard.type("0")
    expect(haldi).to_contain_text("Asleep on your feet")
    assert box.bounding_box() == pytest.approx(place, abs=1)


def test_a_newcomer_does_not_inherit_a_tick(page, haldi):
    join(page, "Rikazz")
    action(page, "rest").get_by_label("Rikazz").uncheck()
    action(page, "check")
    page.get_by_text("Rename or remove").click()
    page.get_by_role("button", name="Remove Rikazz").tap()
    join(page, "Eremayis")
    expect(action(page, "rest").get_by_label("Eremayis")).to_be_checked()


def test_a_calculator_is_one_pin_and_keeps_its_inputs(page):
    page.goto("tharsis/checks/")
    page.get_by_role("button", name="Pin Make a check").tap()
    go(page, "Calculators")
    expect(page.get_by_role("button", name="Pin Make a check")).to_have_attribute(
        "aria-pressed", "true"
    )
    go(page, "GM screen")
    fill(live(page, "check"), {"dc": 20})
    go(page, "Glossary")
    other = second_tab(page, "tharsis/screen/")
    expect(live(other, "check").locator(".rw-outlook")).to_have_text("Success 5%")


def test_a_calculator_that_was_stored_as_two_pins_shows_once(page):
    page.goto("tharsis/")
    pins = '["tharsis/checks/#calc-check", "tharsis/calculators/#calc-check"]'
    page.evaluate("pins => localStorage['rulewright:/rules/:tharsis/pins'] = pins", pins)
    go(page, "GM screen")
    live(page, "check")
    expect(page.locator("rules-pins > *")).to_have_count(1)


def test_typed_dice_count_however_the_roll_is_asked_for(page, haldi):
    save = action(page, "save")
    fill(save, {"damage": 10, "dc": 100})
    save.get_by_text("I rolled…").tap()
    save.locator("[name=dice]").fill("20")
    save.get_by_role("button", name="Roll and apply").tap()
    expect(haldi).to_contain_text("Health 95/100")
    expect(save.locator("[name=dice]")).to_have_value("")
    go(page, "Checks")
    check = live(page, "check")
    expect(enter_dice(check, 13)).to_contain_text("13 on the die")
    for dc in (14, 15, 16):
        fill(check, {"dc": dc})
        check.locator("[name=dc]").press("Enter")
        expect(check.locator(".rw-rolled")).to_contain_text(f"13 on the die, short of DC {dc}")
    fill(check, {"dc": 5})
    check.get_by_role("button", name="Roll", exact=True).tap()
    expect(check.locator("[name=dice]")).to_have_value("")


def test_the_browser_is_asked_to_keep_its_storage_once_there_is_a_character(page):
    page.add_init_script("asked = 0; navigator.storage.persist = async () => ++asked")
    page.goto("tharsis/party/")
    expect(page.locator("rules-party")).to_have_attribute("data-live", "")
    assert page.evaluate("asked") == 0
    join(page, "Haldi")
    join(page, "Rikazz")
    assert page.evaluate("asked") == 1


def test_a_party_can_be_exported_when_the_rules_fail_to_load(page, haldi, server):
    server.failing = "rules.json"
    page.reload()
    expect(page.locator("rules-party")).to_contain_text("failed to load")
    assert export(page) == stored_party(page)


def test_with_nobody_chosen_the_partys_actions_stay(page, haldi):
    page.get_by_label("Character", exact=True).select_option(label="Nobody")
    expect(page.get_by_text("Nobody is chosen.")).to_be_visible()
    expect(page.locator("[data-action=take_blow]")).to_be_disabled()
    expect(action(page, "rest").locator(".rw-outlook")).to_contain_text("Haldi")


def test_an_error_goes_when_it_is_mended_and_no_message_covers_a_result(page, haldi):
    end_double_tap(page)
    page.get_by_role("button", name="Add", exact=True).tap()
    expect(page.locator(".rw-error")).to_contain_text("Give a name")
    join(page, "Rikazz")
    expect(take_a_blow(page, 7).locator(".rw-rolled")).to_contain_text("Health 100 → 93")
    assert page.locator(".rw-error").count() == 0
    assert page.locator(".rw-toast").text_content() == ""


def test_a_long_name_does_not_widen_a_narrow_page(open_phone):
    page = open_phone(viewport={"width": 320, "height": 640})
    page.goto("tharsis/party/")
    join(page, "W" * 100)
    put_on(page, "Poisoned")
    action(page, "end_round").get_by_role("button", name="Roll and apply").tap()
    page.get_by_text("Rename or remove").tap()
    expect(page.locator(".rw-log li")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    go(page, "Fighting")
    expect(live(page, "round_end").locator("[data-apply]")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_an_actions_dice_are_spent_by_a_reload_but_not_by_a_refusal(page, haldi):
    put_on(page, "Diseased")
    round = action(page, "end_round")
    enter_dice(round, 5)
    expect(round.locator("[data-dice]")).to_contain_text("not 5")
    expect(round.locator("[name=dice]")).to_have_value("5")
    stall_python(page)
    enter_dice(round, 3)
    page.reload()
    expect(haldi).to_contain_text("Health 97/100")
    expect(round.locator("[name=dice]")).to_have_value("")


@pytest.mark.parametrize("height", [300, 450, 750])
def test_an_answer_scrolls_none_of_its_buttons_under_the_finger(page, haldi, height):
    join(page, "Rikazz")
    for condition in ("Poisoned", "Prone", "Drunk"):
        put_on(page, condition)
    join(page, "Eremayis")
    set_on_sheet(page, "health", 1)
    rest = action(page, "rest")
    apply = rest.get_by_role("button", name="Apply")
    page.evaluate("by => scrollBy(0, by)", spot_of(apply)[1] - height)
    x, y = spot_of(apply)
    page.touchscreen.tap(x, y)
    expect(page.locator("[data-undo]")).to_contain_text("Rest")
    assert rest.get_by_role("button", name="End Poisoned").bounding_box()["y"] > y + 20
    expect(rest.locator(".rw-rolled .rw-for").first).to_be_in_viewport()


def test_a_duplicated_tab_has_none_of_the_first_tabs_undo(page, haldi):
    set_on_sheet(page, "stamina", 40)
    expect(haldi).to_contain_text("Stamina 40/100")
    with page.expect_popup() as opened:
        page.evaluate("() => { window.open(location.href); }")
    copy = opened.value
    expect(member(copy, "Haldi")).to_contain_text("Stamina 40/100")
    assert copy.locator("[data-undo]").is_disabled()
    page.goto("tharsis/party/?again")
    expect(page.locator("[data-undo]")).to_have_text("Undo Haldi: Stamina 100 → 40")


def test_an_open_actions_ticks_outlast_a_look_at_another_sheet(page, haldi):
    for name in ("Rikazz", "Eremayis"):
        join(page, name)
    save = action(page, "save")
    save.get_by_label("Rikazz").tap()
    choose(page, "Haldi")
    ticked = save.locator("[data-who] label:has(:checked)")
    expect(ticked).to_have_text(["Rikazz", "Eremayis"])
    action(page, "check")
    choose(page, "Rikazz")
    action(page, "save")
    expect(ticked).to_have_text(["Rikazz"])


def test_a_calculators_inputs_stay_until_reset(page, haldi):
    go(page, "Checks")
    fill(live(page, "check"), {"modifier": 4})
    for title in ("Glossary", "Checks", "Checks"):
        go(page, title)
    check = live(page, "check")
    expect(check.locator(".rw-outlook")).to_contain_text("Success 75%")
    check.get_by_role("button", name="Reset").tap()
    for title in ("Glossary", "Checks"):
        go(page, title)
    expect(live(page, "check").locator(".rw-outlook")).to_have_text("Success 55%")


def test_back_takes_no_inputs_along_to_the_earlier_page(page):
    page.goto("tharsis/checks/")
    go(page, "Calculators")
    fill(live(page, "check"), {"dc": 20})
    page.go_back()
    expect(page.locator("h1")).to_have_text("Checks")
    expect(live(page, "check").locator(".rw-outlook")).to_have_text("Success 55%")


def test_a_change_is_not_broken_across_lines(page, haldi):
    for pool in ("health", "stamina", "willpower"):
        set_on_sheet(page, pool, 1)
    changes = action(page, "rest").locator(".rw-changes")
    expect(changes).to_have_text("Health 1 → 73 · Stamina 1 → 97 · Willpower 1 → 73")
    for width in range(320, 420, 10):
        page.set_viewport_size({"width": width, "height": 844})
        lines = changes.evaluate("p => [...p.children].map(each => each.getClientRects().length)")
        assert lines == [1, 1, 1]
