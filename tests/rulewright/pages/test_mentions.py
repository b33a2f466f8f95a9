"""A game's words become links, and its dice buttons, in any language."""

import json

import pytest


def marked(site):
    """The page's text, with each link as [words→id] and each button as <dice>."""
    body = site.pages["g/p/"].body
    for element in body.iter("a", "button"):
        id = element.get("href", "").rpartition("#")[2]
        element.text = f"[{element.text}→{id}]" if element.tag == "a" else f"<{element.text}>"
    return "\n".join(each.text_content() for each in body.iter("p", "td"))


def check(publish_game, expected, names, language="en", kind="terms", more=""):
    """`expected` is the page's Markdown too, once its marks are taken out."""
    rules = {chr(ord("a") + place): {"name": name, "text": "."} for place, name in enumerate(names)}
    text = expected.translate(str.maketrans("", "", "[<>"))
    for id in rules:
        text = text.replace(f"→{id}]", "")
    game = f"language: '{language}'\n{kind}: {json.dumps(rules, ensure_ascii=False)}\n{more}"
    assert marked(publish_game({"p.md": text}, game)) == expected.replace("\n\n", "\n")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Wound"], "You have three [Wounds→a]."),
        (["Wound"], "Then take a [wound→a]."),
        (["Wound"], "[Wounds→a] heal slowly."),
        (["Wound"], "TAKE A [WOUND→a]"),
        (["Wound"], "A wounded foe is wounding you."),
        (["Ability", "Hero", "Bonus"], "Her [abilities→a] give [heroes→b] [bonuses→c]."),
        (["Hit Points", "Hit"], "Lose one [hit point→a] on two [hits→b]."),
        (["Poisoned", "Exhaustion"], "Poisons deal poison damage to the exhausted."),
        (["+1 Forward"], "Go forward, or 1 forward, with +11 Forward or [+1 Forward→a]."),
        (["-1 Ongoing"], "Take [−1 ongoing→a]."),
        (["Rage (Minor)"], "No rage here, but [Rage (Minor)→a]."),
        (["WIL", "DC"], "Wil will roll [WIL→a] against two [DCs→b]."),
        (["Light"], "Light a torch. A dagger is [Light→a]."),
        (["Light"], "Light torches first.\n\nThe light fades.\n\nA dagger is [Light→a]. So Light."),
        (["Light"], "Light a torch, or light the fire."),
        (["Skill", "Skills"], "Pick two [skills→b] and one [skill→a]."),
    ],
)
def test_a_term_is_linked_in_its_forms_at_its_surest_mention(publish_game, names, expected):
    check(publish_game, expected, names)


def test_a_capital_is_weighed_by_what_is_before_its_markup(publish_game):
    page = "Light fires first. A dagger is *Light and quick*.\n\n## More\n\nLight fires."
    site = publish_game({"p.md": page}, "terms: {light: Easy to carry.}")
    assert marked(site) == (
        "Light fires first. A dagger is [Light→light] and quick.\n[Light→light] fires."
    )


def test_an_exact_term_is_linked_only_as_written(publish_game):
    rules = "terms: {hold: {text: Points to spend., mentions: exact}}"
    site = publish_game({"p.md": "It Holds, so hold on and spend Hold."}, rules)
    assert marked(site) == "It Holds, so hold on and spend [Hold→hold]."


@pytest.mark.parametrize(
    ("language", "names", "expected"),
    [
        ("de", ["Wunde", "Zustand"], "Drei [Wunden→a], zwei [Zustände→b] und <2W6+3> Wunder."),
        ("fr", ["Charmé", "Portée"], "Le charme porte, et elles sont [charmées→a]."),
        ("de", ["Blind"], "Die [blinde→a] Wache blendet."),
        ("fr", ["Épuisement"], "Sans épuiser l’[épuisement→a]."),
        ("es", ["Herida", "Condición"], "Herir da [heridas→a] y [condiciones→b]."),
        ("it", ["Ferita"], "Ferire causa due [ferite→a]."),
        ("ru", ["Рана", "Тяжёлая броня"], "С [ранами→a] в [тяжёлой броне→b] брось <2к6х10>."),
        ("ru", ["Рана"], "Он ранит ранее, чем заживут [раны→a]."),
        ("tr", ["Yara", "Kılıç"], "Yardım yarım: [yaraları→a] ve [kılıcı→b]."),
        ("sv", ["Skada"], "Slå <1T20> eller <1d20> för [skadorna→a]."),
        ("pl", ["Rana"], "Masz <2k6> [rany→a]."),
        ("fi", ["Haava"], "Hän kuolee [haavaan→a]."),
        ("he", ["פצע"], "עם [הפצע→a] גלגל <1ק6>."),
        ("ar", ["جرح"], "بعد [الجرح→a] <1d6>"),
        ("hi", ["काल", "कील"], "कालीन पर [कील→b] और [काल→a] कुल।"),
        ("ja", ["毒", "気絶"], "🎲消毒しないと[毒→a]で<2d6>点を受け、[気絶→b]する。"),
        ("ja", ["ラン", "HP"], "バランスを崩すと[ＨＰ→b]が<２ｄ６＋１>減る。"),
        ("zh-Hans", ["中毒"], "目标[中毒→a]并受到<2d6>，100点伤害。"),
        ("th", ["พิษ"], "ตัวละครได้รับ[พิษ→a]และทอย<2d6>ทันที"),
        ("ko", ["독", "기절"], "독서 중에 [독→a]을 마시면 <2d6>의 피해를 입고 [기절→b]합니다."),
        ("qya", ["Harwë"], "Nelde [harwë→a]."),
    ],
)
def test_conditions_and_dice_are_found_in_other_languages(publish_game, language, names, expected):
    check(publish_game, expected, names, language, kind="conditions")


def test_a_game_can_set_its_letter_for_dice(publish_game):
    check(publish_game, "<2z6>, <2d6> und 2W6", [], "de", more="dice_letter: Z")


def test_links_reach_ids_with_combining_marks_and_those_that_the_release_made(publish_game):
    page = "[[भ-ल]] [a](#म-ल) [b](#मील) [c](#ठीक)\n\n## माल\n\n## मील\n\n## और {#ठीक}\n\n## ⚔️ Go"
    files = {"p.md": page, "s.csv": "name,काल,कील\nभाला,1,2"}
    site = publish_game(files, "collections: {s: {from: s.csv}}")
    body = site.pages["g/p/"].body
    assert site.problems == []
    assert body.xpath(".//h2/@id") == ["माल", "मील", "ठीक", "go"]
    ends = [href.rstrip("/").rpartition("/")[2] for href in body.xpath(".//p/a/@href")]
    assert ends == ["भाला", "#माल", "#मील", "#ठीक"]
