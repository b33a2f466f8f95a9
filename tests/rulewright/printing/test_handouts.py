"""The quick reference, the cards and the character sheet."""

import re

import pdfplumber
import pytest

MM = 72 / 25.4


def card_of(page, letter, size=(210, 297)):
    """The page, row and column of the card that a letter is on."""
    x = (letter["x0"] / MM - (size[0] - 3 * 63.5) / 2) / 63.5
    y = (letter["top"] / MM - (size[1] - 3 * 88.9) / 2) / 88.9
    assert 0.05 < x % 1 < 0.95 and 0.03 < y % 1 < 0.92, "It is off the card, or on its foot."
    return page, int(y), int(x)


@pytest.mark.parametrize(("paper", "size"), [("A4", (210, 297)), ("Letter", (215.9, 279.4))])
def test_cards_are_nine_to_a_sheet_with_crop_marks(press, paper, size):
    data = "conditions:\n" + "".join(f"  c{n:02}: text{n}x\n" for n in range(10))
    cards = press(data, pdfs="cards", paper=paper)["g-conditions-cards.pdf"]
    places = [card_of(*cards.find(f"text{n}x"), size) for n in range(10)]
    assert places == [(1 + n // 9, n % 9 // 3, n % 3) for n in range(10)]
    with pdfplumber.open(cards.file) as pdf:
        cuts = sorted({line["x0"] / MM for line in pdf.pages[0].lines if not line["width"]})
    assert [cut - cuts[0] for cut in cuts] == pytest.approx([0, 63.5, 127, 190.5], abs=0.01)


def test_long_text_continues_on_further_cards(press, words):
    prose, items, rows = words("s", 300), words("item", 30), words("row", 30)
    text = "\\n".join(
        [
            f"**{' '.join(prose[:200])}** {' '.join(prose[200:])}\\n",
            *(f"1. {item}" for item in items),
            "\\n| A |\\n|---|",
            *(f"| {row} |" for row in rows),
        ]
    )
    files = {"spells.yml": f'- {{name: Wish, text: "{text}"}}\n- {{name: Zap, text: short0x}}'}
    run = press("collections: {spells: spells.yml}", files, pdfs="cards", cards="spells")
    cards = run["g-spells-cards.pdf"]
    places = [card_of(*cards.find(word)) for word in [*prose, *items, *rows]]
    count = len(set(places))
    assert count > 2
    assert places == sorted(places)
    assert "".join(cards.squeezed).count("wishcontinued") == count - 1
    assert card_of(*cards.find("short0x")) > places[-1]
    assert cards.lacks(["30. item29x", f"{count} / {count}"]) == []


def test_the_quick_reference_has_what_is_marked_and_no_more(press):
    data = """
        numbers: {reach: 7}
        terms: {hit: term0x, miss: term1x}
        conditions: {sore: condition0x}
        tables: {loot: {title: Loot, columns: [A, B], rows: [[1, table0x]]}}
    """
    marked = "[{title: Fights, text: 'Reach {{ reach }}, [[miss]].', show: [term:hit, loot]}]"
    sheet = press(data, pdfs="reference", reference=marked)["g-reference.pdf"]
    wanted = ["Fights", "Reach 7, Miss.", "term0x", "table0x", "term1x", "condition0x"]
    assert sheet.lacks(wanted) == ["term1x", "condition0x"]
    assert len(sheet.texts) == 1


def test_a_quick_reference_longer_than_a_sheet_is_refused(press, words):
    marked = f"[{{title: All, text: {' '.join(words('word', 4000))}}}]"
    [problem] = press(pdfs="reference", reference=marked).problems
    assert re.match(r"game.yml:5: The quick reference takes \d pages", problem)


def test_the_sheet_has_a_blank_for_every_field(shipped):
    for volume in shipped.publication.games:
        game = volume.source.game
        sheet = shipped[f"{game.id}-sheet.pdf"]
        maximums = game.spec["sheet"]["pools"].values()
        fields = [field for field in game.sheet.inputs.values() if field.name not in maximums]
        labels = [field.label for field in fields if field.kind != "list"]
        labels += [c.label for f in fields if f.kind == "list" for c in f.columns.values()]
        labels += [condition["name"] for condition in game.spec["conditions"].values()]
        assert sheet.lacks(["Name", "Maximum", *labels]) == []
        assert len(sheet.texts) == 1


def test_a_sheet_of_many_fields_runs_on_to_another_page(press, words):
    kinds = ["number", "text", "flag", "fraction"]
    fields = ", ".join(f"{w}: {{type: {kinds[n // 9 % 4]}}}" for n, w in enumerate(words("f", 130)))
    sheet = press(f"sheet: {{fields: {{{fields}}}}}", pdfs="sheet")["g-sheet.pdf"]
    assert sheet.lacks(words("f", 130)) == []
    assert len(sheet.texts) > 1
