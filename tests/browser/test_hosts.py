"""A game is read, saved and updated on each kind of host."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import HOSTS, Netlify, SinglePageHost
from tests.browser.saving import READY, SAVED, foot, go_offline, on, save, take_the_update
from tests.browser.tiny import (
    expect_one_build,
)


@pytest.fixture
def server(host):
    return host


@on(*HOSTS)
def test_a_game_is_saved_and_updated_on_each_host(phone, server, second):
    save(phone)
    server.site = second
    phone.reload()
    expect(phone.get_by_text(READY)).to_be_visible()
    expect_one_build(phone, 2)
    phone.go_back()
    go_offline(phone, server)
    take_the_update(phone)
    expect(foot(phone)).to_have_text(SAVED)
    expect_one_build(phone, 3)
    phone.goto("g/handout.html")
    expect(phone.locator("h1")).to_have_text("Handout")


@on(Netlify)
def test_the_addresses_that_a_host_redirects_to_open_offline(phone, server):
    save(phone)
    go_offline(phone, server)
    titles = {
        "g/fights/": "Fights",
        "g/handout": "Handout",
        "g/sums": "Sums",
        "g/index.html": "Gate",
    }
    for address, title in titles.items():
        phone.goto(address)
        expect(phone.locator("h1")).to_have_text(title)


@on(SinglePageHost)
def test_calculators_work_whatever_type_the_host_gives_wasm(page):
    page.goto("g/Fights/")
    expect_one_build(page, 2)
