"""What a player does on a page."""

import json
import time

from playwright.sync_api import expect


def live(page, name):
    calculator = page.locator(f"rules-calculator[name={name}]").first
    expect(calculator).to_have_attribute("data-live", "")
    return calculator


def fill(form, inputs):
    for name, value in inputs.items():
        field = form.locator(f"[data-field={name}]").last
        for fold in field.locator("xpath=ancestor::details[not(@open)]/summary").all():
            fold.click()
        if isinstance(value, list):
            for condition in value:
                field.locator(f"[value={condition}]").check()
        elif isinstance(value, bool):
            field.locator("input").set_checked(value)
        elif field.get_attribute("data-type") == "choice":
            field.locator("select").select_option(value)
        else:
            field.locator("input").fill(str(value))


def enter_dice(form, *faces):
    box = form.locator("[name=dice]")
    if not box.is_visible():
        form.get_by_text("I rolled…").click()
    box.fill(" ".join(map(str, faces)))
    box.press("Enter")
    return form.locator(".rw-rolled")


def go(page, title):
    """Moves to a page by the menu, as a player does."""
    page.get_by_role("button", name="Contents").click()
    page.locator("#rw-menu li[data-depth] > a").get_by_text(title, exact=True).click()
    expect(page.locator("h1")).to_have_text(title)


def join(page, name):
    page.get_by_label("New character’s name").fill(name)
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator(".rw-name")).to_have_text(name)


def member(page, name):
    return page.locator(".rw-member", has_text=name)


def choose(page, name):
    member(page, name).click()
    expect(page.locator(".rw-name")).to_have_text(name)


def box_on_sheet(page, path):
    box = page.locator(f'[data-sheet] [name="{path}"]')
    box.wait_for(state="attached")
    if not box.is_visible():
        box.locator("xpath=ancestor::details[1]/summary").click()
    return box


def type_on_sheet(page, path, value):
    """Types a key at a time over what is there, and leaves the finger in the box."""
    box = box_on_sheet(page, path)
    box.select_text()
    page.keyboard.type(str(value))
    return box


def set_on_sheet(page, path, value):
    type_on_sheet(page, path, value).blur()


def stall_python(page):
    """Keeps back Python's answers until the page is reloaded, as on a very slow phone."""
    page.evaluate("() => { Worker.prototype.postMessage = () => {}; }")


def spot_of(control):
    """Where a finger lands on a control, once that is on the screen."""
    control.tap(trial=True)
    box = control.bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def double_tap(control):
    """Two quick touches on one spot, whatever is there by the second."""
    spot = dict(zip("xy", spot_of(control), strict=True))
    session = control.page.context.new_cdp_session(control.page)
    start = time.time()
    # The touches carry their own times, so that a busy machine can't pull them apart.
    for moment, kind in enumerate(["touchStart", "touchEnd"] * 2):
        touches = [spot] if kind == "touchStart" else []
        event = {"type": kind, "touchPoints": touches, "timestamp": start + moment * 0.05}
        session.send("Input.dispatchTouchEvent", event)
        control.page.wait_for_timeout(50)
    session.detach()


def end_double_tap(page):
    """Makes the next tap count, however soon it comes: any key press ends a double tap."""
    page.keyboard.press("Shift")


def export(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export to a file").first.click()
    return json.loads(download.value.path().read_bytes())


def put_on(page, condition):
    page.get_by_text("Put on a condition").click()
    page.locator("[data-put-on]").get_by_text(condition, exact=True).click()
    expect(page.locator("[data-view=state] .rw-entry b").last).to_have_text(condition)


def action(page, name):
    form = page.locator(f"rules-action[name={name}]")
    if not form.is_visible():
        page.locator(f"[data-action={name}]").click()
    expect(form).to_have_attribute("data-live", "")
    return form


def stored_party(page, game="tharsis", site="/rules/"):
    text = page.evaluate("key => localStorage[key]", f"rulewright:{site}:{game}/party")
    return text and json.loads(text)
