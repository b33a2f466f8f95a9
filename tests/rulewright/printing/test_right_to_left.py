"""A game in Hebrew is printed from the right. Typst brings a font that has its letters."""

import pdfplumber
import pytest

HEBREW = "language: he\nconditions: {blind: {name: עיוור, text: חושך}}\nsheet: {fields: {luck: {}}}"
HALF_OF_A4 = 595 / 2


def line_with(pdf, mark):
    """The line that holds `mark`, as its letters stand from left to right."""
    number, found = pdf.find(mark)
    line = [each for each in pdf.letters[number - 1] if abs(each["top"] - found["top"]) < 5]
    return "".join(each["text"] for each in sorted(line, key=lambda each: each["x0"]))


@pytest.mark.parametrize("figure", ["−2", "1–4", "+1d4", "2d6 + 3", "10+", "40 → 33", "DC 10+"])
def test_a_figure_reads_from_the_left(press, figure):
    book = press(HEBREW, {"a.md": f"# כלל\n\nצ {figure} ף"})["g.pdf"]
    assert line_with(book, "ף").strip() == f"ף {figure} צ"


def test_english_keeps_its_full_stop_at_its_end(press):
    book = press(HEBREW + "\nlicence: Free to share (2020).")["g.pdf"]
    assert line_with(book, "Free").strip() == "Free to share (2020)."
    assert line_with(book, "defined").strip().endswith("defined.")


def test_every_pdf_starts_on_the_right(press):
    run = press(
        HEBREW, {"a.md": "# כלל\n\nzigzag"}, pdfs=None, reference="[{title: Q, show: blind}]"
    )
    places = {"g": "zigzag", "g-reference": "Test", "g-sheet": "LUCK", "g-conditions-cards": "TEST"}
    for name, word in places.items():
        assert run[f"{name}.pdf"].find(word)[1]["x0"] > HALF_OF_A4, name


def test_a_booklet_is_folded_on_the_right(press):
    booklet = press(HEBREW, {"a.md": "# כלל\n\nא"}, pdfs="booklet")["g-booklet.pdf"]
    with pdfplumber.open(booklet.file) as pdf:
        outside = pdf.pages[0]
        title = max(outside.chars, key=lambda each: each["width"])
        assert title["x1"] < outside.width / 2


def test_the_wider_margin_is_at_the_spine(press):
    book = press(HEBREW, {"a.md": "# כלל\n\n" + "אבג דה " * 3000}, mirrored="true")["g.pdf"]
    # An odd page lies on the left, so its spine is on its right.
    odd, even = (max(each["x1"] for each in book.letters[index]) for index in (4, 5))
    assert even - odd == pytest.approx(6 * 72 / 25.4, abs=2)
