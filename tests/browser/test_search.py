"""Search and the lists' filters forgive what a reader types, in the language of each game."""

import pytest
from playwright.sync_api import expect

from rulewright.site.build import build
from tests.browser.hosts import Host
from tests.browser.saving import SAVED, foot, go_offline

NO_PDFS = "print: {pdfs: []}\n"
MOOR = """
title: Moor
summary: Smugglers in a fog.
conditions:
  blind: {text: You see nothing., aliases: [in the dark]}
  chilled: Your hands shake.
terms:
  hero: A player's character.
  efficacy: How well a charm works.
  practice_tick: A mark beside a skill.
  defense: What an attack must beat.
  half: Round down.
  maneuver: Any move but an attack.
  card: One from the deck.
  light: A lamp or a candle.
  lights: The lanterns of the dead.
collections: {gear: {from: gear.csv, hide: [secret]}}
"""
GEAR = """name,aliases,text,secret
Firebrand,,Burns for an hour.,zanzibar
Fire pot,,Keeps an ember.,
Five nails,,Bent.,
Wolf,,Guards the camp.,
Rope,the hangman's friend,Ten yards.,
"""
CROSSING = f"""---
aliases: [Night march]
---
# Crossing

Heroes who cross by night roll 2d8. Wolves follow the cart, and a fence is no defence.

## Bogs

The mud is slow to deepen, and the water is black.

## Fords

{"Wade with care. " * 40}Beware of black water near the <b>old</b> mill, or write &lt;i&gt;.

<details><summary>Quicksand</summary>Lie flat.</details>

# Smuggling

## Bribes

A guard takes two coins.
"""


def game(folder, title, language, terms, text=""):
    names = "".join(f"  term{n}: {{name: {name}, text: x}}\n" for n, name in enumerate(terms))
    return {
        f"{folder}/game.yml": f"title: {title}\nlanguage: {language}\n{NO_PDFS}terms:\n{names}",
        f"{folder}/index.md": f"# {title}\n\n{text}",
    }


FILES = {
    "index.md": "# Shelf\n\nGames for a wet evening.",
    "moor/game.yml": MOOR + NO_PDFS,
    "moor/gear.csv": GEAR,
    "moor/about.md": "# About\n\n![[crossing#Bogs]]",
    "moor/crossing.md": CROSSING,
    **game("fr", "Lande", "fr", ["Cœur", "Cheval", "Épée", "Pêche", "Péché"], "L’ombre tombe."),
    **game("de", "Heide", "de", ["Straße", "Langschwert", "Rüstung", "Baum"]),
    **game("ru", "Топь", "ru", ["Заклинание", "Ёж"]),
    **game("pl", "Bagno", "pl", ["Łuk", "Miecz"]),
    **game("hi", "दलदल", "hi", ["काल", "कील"]),
    **game("ja", "沼", "ja", ["毒の短剣", "毒", "ダメージ"], "夜に川を渡る者は松明を一本失う。"),
    **game("zh", "沼泽", "zh-Hans", ["中毒"], "夜里过河的人会失去一支火把。"),
    **game("th", "บึง", "th", ["ดาบ"], "คนที่ข้ามแม่น้ำตอนกลางคืนจะเสียคบเพลิง"),
}


def build_shelf(folder, changes=()):
    for name, text in (FILES | dict(changes)).items():
        (folder / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "docs" / name).write_text(text, encoding="utf-8")
    return build(folder)


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    return build_shelf(tmp_path_factory.mktemp("shelf"))


@pytest.fixture
def server(shelf):
    with Host(shelf) as host:
        yield host


def search_for(page, query):
    """Opens the search, whatever the page's language calls it, and gives the first result."""
    page.locator("[data-search]").tap()
    page.get_by_role("dialog").get_by_role("searchbox").fill(query)
    return page.locator(".rw-search li").first


def titles_found(page, query):
    page.get_by_role("dialog").get_by_role("searchbox").fill("")
    expect(page.get_by_role("dialog").get_by_role("status")).to_be_empty()
    page.get_by_role("dialog").get_by_role("searchbox").fill(query)
    expect(page.get_by_role("dialog").get_by_role("status")).not_to_be_empty()
    return page.locator(".rw-search b").all_text_contents()


FIRST = {
    "moor": {
        "heroes": "Hero",
        "efficacies": "Efficacy",
        "practice ticks": "Practice tick",
        "wolves": "Wolf",
        "blinded": "Blind",
        "defence": "Defense",
        "manoeuvre": "Maneuver",
        "hald": "Half",
        "chliled": "Chilled",
        "efficaices": "Efficacy",
        "prac": "Practice tick",
        "fire brand": "Firebrand",
        "firepot": "Fire pot",
        "pot fire": "Fire pot",
        "blind condition": "Blind",
        "hangmans friend": "Rope",
        "light": "Light",
        "lights": "Lights",
        # A short word that the book has is no typo for another.
        "cart": "Crossing",
        "black water": "Fords",
        "quicksand": "Fords",
        "smuggling": "Smuggling",
        "night marches": "Crossing",
        "2d8": "Crossing",
        "2d6": None,
        "zanzibar": None,
        "(*": None,
        "x" * 5000: None,
    },
    "fr": {
        "coeur": "Cœur",
        "chevaux": "Cheval",
        "epees": "Épée",
        "péché": "Péché",
        "pêches": "Pêche",
        "ombre": "Lande",
    },
    "de": {"strasse": "Straße", "schwert": "Langschwert", "Ruestung": "Rüstung", "Bäume": "Baum"},
    "ru": {"заклинаниями": "Заклинание", "еж": "Ёж"},
    # There is no stemmer for Polish.
    "pl": {"luk": "Łuk", "mieczami": "Miecz"},
    "hi": {"काल": "काल", "कील": "कील"},
    "ja": {
        "毒": "毒",
        "短剣": "毒の短剣",
        "松明": "沼",
        "松明を失う": "沼",
        "だめーじ": "ダメージ",
        "ﾀﾞﾒｰｼﾞ": "ダメージ",
    },
    "zh": {"火把": "沼泽", "失去火把": "沼泽", "毒": "中毒"},
    "th": {"แม่น้ำ": "บึง", "ดาบ": "ดาบ"},
}


@pytest.mark.parametrize("folder", FIRST)
def test_what_was_meant_comes_first(page, folder):
    page.goto(f"{folder}/")
    search_for(page, "")
    found = {query: next(iter(titles_found(page, query)), None) for query in FIRST[folder]}
    assert found == FIRST[folder]


def test_an_embedded_section_is_found_once(page):
    page.goto("moor/")
    search_for(page, "")
    assert titles_found(page, "slow to deepen") == ["Bogs"]


def test_a_word_that_is_found_brings_up_no_typos_of_itself(page):
    page.goto("moor/")
    search_for(page, "")
    assert titles_found(page, "fire") == ["Fire pot", "Firebrand"]


@pytest.mark.parametrize(
    ("folder", "query", "marked", "shown"),
    [
        ("moor", "black waters", ["black", "water"], "near the old mill, or write <i>."),
        ("moor", "wolf", ["Wolf"], "Guards the camp."),
        ("moor", "gaurd takes", ["guard", "takes"], "Bribes Smuggling"),
        ("moor", "hangman", ["hangman"], "Gear · the hangman's friend"),
        ("fr", "coeur", ["Cœur"], "Term"),
        ("ja", "松明", ["松明"], "松明を一本失う"),
        ("th", "แม่น้ำ", ["แม่น้ำ"], "ข้ามแม่น้ำ"),
    ],
)
def test_a_result_marks_what_matched(page, folder, query, marked, shown):
    page.goto(f"{folder}/")
    first = search_for(page, query)
    expect(first.locator("mark")).to_have_text(marked)
    expect(first).to_contain_text(shown)


def test_a_browser_with_no_segmenter_finds_words_inside_sentences(page):
    page.add_init_script("delete Intl.Segmenter")
    page.goto("ja/")
    expect(search_for(page, "松明")).to_contain_text("松明を一本失う")


def test_search_works_without_its_stemmer(page):
    page.route("**/stemmers/*", lambda route: route.abort())
    page.goto("moor/")
    expect(search_for(page, "heroes").locator("b")).to_have_text("Hero")


def test_a_site_has_only_the_stemmers_of_its_languages(shelf):
    published = {file.stem for file in shelf.glob("assets/*/vendor/stemmers/*")}
    assert published == {"de", "en", "fr", "hi", "ru"}


def test_the_home_page_finds_games_and_their_rules(page):
    page.goto("")
    first = search_for(page, "chevaux")
    expect(first).to_contain_text("Cheval Lande · Term")
    page.wait_for_load_state("networkidle")
    assert titles_found(page, "moor") == ["Moor"]
    assert titles_found(page, "smugglers")[0] == "Moor"
    assert titles_found(page, "wet evening") == ["Shelf"]
    assert titles_found(page, "heroes")[0] == "Hero"
    first.tap()
    expect(page.locator("#hero")).to_be_in_viewport()
    search_for(page, "")
    assert titles_found(page, "chevaux") == []


def test_enter_waits_for_a_game_that_is_slow_to_arrive(page):
    held = []
    page.route("**/moor/search.json*", lambda route: held.append(route))
    page.goto("")
    with page.expect_request("**/moor/search.json*"):
        search_for(page, "efficacies")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("status")).to_have_text("Found: 0")
    held[0].continue_()
    expect(page.locator("#efficacy")).to_be_in_viewport()


def test_the_home_page_names_a_game_that_it_could_not_search(page):
    page.route("**/fr/", lambda route: route.abort())
    page.goto("")
    expect(search_for(page, "heroes")).to_contain_text("Hero Moor")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text(
        "Could not search Lande"
    )


def test_the_home_page_finds_the_rules_that_its_results_lead_to(page, server, tmp_path):
    page.goto("")
    expect(search_for(page, "bribes")).to_contain_text("two coins")
    page.keyboard.press("Escape")
    server.site = build_shelf(tmp_path, {"moor/crossing.md": CROSSING.replace("two", "nine")})
    first = search_for(page, "bribes")
    expect(first).to_contain_text("nine coins")
    first.tap()
    expect(page.locator("article")).to_contain_text("nine coins")


def test_offline_the_home_page_searches_the_games_that_are_saved(phone, server):
    phone.goto("moor/")
    expect(foot(phone)).to_have_text(SAVED)
    phone.goto("")
    go_offline(phone, server)
    expect(search_for(phone, "efficacies")).to_contain_text("Efficacy Moor")
    expect(phone.get_by_role("dialog").get_by_role("status")).to_contain_text("Lande")
    assert titles_found(phone, "chevaux") == []


def test_the_glossary_forgives(page):
    page.goto("moor/glossary/")
    for word, names in {
        "blinded": ["Blind"],
        "in the dark": ["Blind"],
        "efficacies": ["Efficacy"],
        "shaking hand": ["Chilled"],
        "hald": ["Half"],
    }.items():
        page.get_by_label("Filter by word").fill(word)
        expect(page.locator("[data-card]:visible h3")).to_have_text(names)


def test_a_list_forgives(page):
    page.goto("moor/gear/")
    for word, names in {
        "ropes": ["Rope"],
        "fire": ["Fire pot", "Firebrand"],
        "brand": ["Firebrand"],
        "nials": ["Five nails"],
        "hangman's": ["Rope"],
        "zanzibar": [],
        " ": ["Fire pot", "Firebrand", "Five nails", "Rope", "Wolf"],
    }.items():
        page.get_by_label("Filter by name").fill(word)
        expect(page.locator("tbody tr:visible th")).to_have_text(names)


def test_a_filter_in_a_link_is_stemmed(page):
    page.goto("ru/glossary/?word=заклинаниями")
    expect(page.locator("[data-card]:visible h3")).to_have_text(["Заклинание"])
