"""Seeded random play in two tabs, after which the screen, the storage and the export agree.

Set PLAY_SEEDS, such as to 100-140, to try more evenings than the usual few.
"""

import os
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.player import (
    action,
    double_tap,
    end_double_tap,
    export,
    fill,
    join,
    stored_party,
    type_on_sheet,
)

FIRST_SEED, LAST_SEED = map(int, os.environ.get("PLAY_SEEDS", "1-4").split("-"))
MOVES = 40
POOLS = ("health", "stamina", "willpower")
CONDITIONS = ("Blind", "Prone", "Held", "Slowed", "Silenced", "Drunk")
NAMES = ("Haldi", "Rikazz")

SETTLED = """async () => {
  const main = document.querySelector("[src$='/main.js']").src;
  const { partyQueue } = await import(new URL("party-queue.js", main));
  await partyQueue().settled;
}"""


class Player:
    """Plays one character in one tab, and knows what their sheet should be after each move."""

    def __init__(self, page, name, random):
        self.page, self.name, self.random = page, name, random
        join(page, name)
        self.sheet = {**dict.fromkeys(POOLS, 100), "max_health": 100, "conditions": ()}
        self.earlier, self.later = [], []

    def become(self, **changes):
        self.earlier.append(self.sheet)
        self.sheet, self.later = self.sheet | changes, []

    def press(self, control):
        if self.random.random() < 0.4:
            double_tap(control)
        else:
            control.tap()
        end_double_tap(self.page)

    def type_a_pool(self):
        pool = self.random.choice(POOLS)
        value = self.random.choice([n for n in range(1, 100) if n != self.sheet[pool]])
        self.type(pool, value)
        self.become(**{pool: value})

    def type_a_maximum(self):
        health, old = self.sheet["health"], self.sheet["max_health"]
        new = self.random.choice([n for n in range(1, 300) if n not in (old, health)])
        self.type("max_health", new)
        self.become(max_health=new, health=new if health == old else health)

    def type(self, path, value):
        # Typing again in a box that was never left would be the same step for Undo.
        self.page.evaluate(
            "name => document.activeElement.name === name && document.activeElement.blur()", path
        )
        type_on_sheet(self.page, path, value)

    def step_a_pool(self):
        pool = self.random.choice(POOLS)
        # A stepper counts from the number in its box, so the player reads that first.
        box = self.page.locator(f"[data-sheet] [name={pool}]")
        expect(box).to_have_value(str(self.sheet[pool]))
        lower = self.page.get_by_role("button", name=f"Lower {pool.capitalize()}", exact=True)
        double_tap(lower)
        for _ in range(2):
            self.become(**{pool: self.sheet[pool] - 1})
        end_double_tap(self.page)

    def take_a_blow(self):
        damage, blow = self.random.randint(1, 9), action(self.page, "take_blow")
        fill(blow, {"damage": damage})
        self.press(blow.get_by_role("button", name="Apply"))
        self.become(health=self.sheet["health"] - damage)

    def change_a_condition(self):
        name, had = self.random.choice(CONDITIONS), self.sheet["conditions"]
        expect(self.page.locator("[data-view=state] .rw-entry b")).to_have_text(list(had))
        if name in had:
            self.press(self.page.get_by_role("button", name=f"Remove {name}"))
            self.become(conditions=tuple(each for each in had if each != name))
        else:
            self.press(self.page.locator("#condition-menu > summary"))
            self.page.evaluate("document.querySelector('#condition-menu').open = true")
            self.press(self.page.locator("[data-put-on]").get_by_text(name, exact=True))
            self.become(conditions=(*had, name))

    def undo(self):
        if self.earlier:
            self.press(self.page.locator("[data-undo]"))
            self.later.append(self.sheet)
            self.sheet = self.earlier.pop()

    def redo(self):
        if self.later:
            self.press(self.page.locator("[data-redo]"))
            self.earlier.append(self.sheet)
            self.sheet = self.later.pop()

    def reload(self):
        self.page.reload()
        expect(self.page.locator(".rw-name")).to_have_text(self.name)

    def move(self):
        usual = [self.type_a_pool, self.type_a_maximum, self.step_a_pool, self.take_a_blow]
        usual += [self.change_a_condition, self.undo, self.undo, self.redo]
        self.random.choice([*usual, *usual, self.reload])()

    def expect_on_screen(self, page):
        sheet = self.sheet
        maximums = {"health": sheet["max_health"], "stamina": 100, "willpower": 100}
        gauges = [f"{pool.capitalize()} {sheet[pool]}/{maximums[pool]}" for pool in POOLS]
        card = " ".join([self.name, *gauges, ", ".join(sheet["conditions"])]).replace("-", "−")
        expect(page.locator(".rw-member", has_text=self.name)).to_have_text(card)
        if page is self.page:
            expect(page.locator(".rw-name")).to_have_text(self.name)
            for name in (*POOLS, "max_health"):
                expect(page.locator(f"[data-sheet] [name={name}]")).to_have_value(str(sheet[name]))

    def sheet_in(self, party):
        [fields] = [each["fields"] for each in party["characters"] if each["name"] == self.name]
        conditions = tuple(each["id"].capitalize() for each in fields["conditions"])
        return {name: fields[name] for name in self.sheet} | {"conditions": conditions}


def expect_agreement(players, last):
    """The export comes first, straight after the last move, with nothing waited for."""
    exported = export(last.page)
    assert exported == stored_party(last.page)
    for player in players:
        assert player.sheet_in(exported) == player.sheet
        for each in players:
            player.expect_on_screen(each.page)


@pytest.mark.parametrize("seed", range(FIRST_SEED, LAST_SEED + 1))
def test_random_play(page, seed):
    random, players = Random(seed), []
    for name, tab in zip(NAMES, [page, page.context.new_page()], strict=True):
        tab.goto("tharsis/party/")
        players.append(Player(tab, name, random))
    player = players[-1]
    for _ in range(MOVES):
        if random.random() < 0.25:
            # One pair of hands can't be in two tabs within the same few milliseconds.
            player.page.evaluate(SETTLED)
            previous, player = player, random.choice(players)
            player.page.bring_to_front()
            previous.expect_on_screen(player.page)
        player.move()
        if random.random() < 0.15:
            expect_agreement(players, player)
    expect_agreement(players, player)

    for player in players:
        player.page.bring_to_front()
        while player.earlier:
            player.undo()
            player.expect_on_screen(player.page)
        expect_agreement(players, player)
