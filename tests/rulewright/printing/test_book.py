import re

import pytest
import typst
from PIL import Image

from rulewright.fonts import print_fonts
from rulewright.printing import typesetter

MM = 72 / 25.4
FILLER = "The road goes on past the mill, and over the hill to the sea. "
NAMES = [f"Q{a}{b}z" for a in "aeiou" for b in "klmnrt"]


@pytest.fixture
def long_book(press):
    """Thirty conditions, each mentioned in two of thirty sections of differing length."""
    data = "conditions:\n" + "".join(
        f"  {name.lower()}: def{n}x {FILLER * (5 + n % 7)} end{n}x\n"
        for n, name in enumerate(NAMES)
    )
    page = "".join(
        f"## Part{n}x\n\nfirst{n}x {name} and [there{n}x](#part{(n + 9) % 30}x).\n\n"
        f"{FILLER * (9 + n * 7 % 31)}\n\nAlso {NAMES[(n + 11) % 30]}.\n\n"
        for n, name in enumerate(NAMES)
    )
    return press(data, {"road.md": page})["g.pdf"]


@pytest.mark.parametrize("settles", [True, False])
def test_references_contents_and_index_name_the_right_pages(request, monkeypatch, settles):
    if not settles:
        monkeypatch.setattr(typesetter, "has_settled", lambda warnings: False)
    book = request.getfixturevalue("long_book")
    whole = "".join(book.squeezed)
    index = book.squeezed[-1]
    bold = "".join(each["text"] for each in book.letters[-1] if "Bold" in each["fontname"])
    bold_pages = ""
    for n, name in enumerate(NAMES):
        [defined], [section] = book.pages_with(f"def{n}x"), book.pages_with(f"first{n}x")
        [there] = book.pages_with(f"first{(n + 9) % 30}x")
        assert f"first{n}x{name.lower()}(p.{defined})andthere{n}x(p.{there})" in whole
        assert f"part{n}x{section}" in book.squeezed[2]
        listed = re.search(rf"{name.lower()}([\d,]+)", index)[1]
        assert list(map(int, listed.split(","))) == book.pages_with(name)[:-1]
        bold_pages += str(defined)
    assert re.sub(r"\D", "", bold) == bold_pages
    assert len(book.texts) > 10


def test_prose_is_not_crowded_with_page_references(press):
    page = "Armour 3, Blind, Blind.\n\n## Two\n\nArmour, Blind.\n\n## Three\n\nArmour."
    book = press("conditions: {blind: Dark}\nterms: {armour: Steel}", {"a.md": page})["g.pdf"]
    expected = "Armour 3, Blind (p. 4), Blind. Two Armour (p. 4), Blind (p. 4). Three Armour."
    assert book.lacks([expected]) == []


def test_a_layout_that_never_settles_is_noticed():
    restless = b"#context for _ in range(query(<a>).len() + 1) [#metadata(1)<a>]"
    _, warnings = typst.Compiler(restless, ignore_system_fonts=True).compile_with_warnings()
    assert not typesetter.has_settled(warnings)


def test_no_heading_is_stranded_and_no_short_entry_is_split(long_book):
    def column(page, letter):
        return page, letter["x0"] > 105 * MM

    for n in range(30):
        assert column(*long_book.find(f"def{n}x")) == column(*long_book.find(f"end{n}x"))
        page, first = long_book.find(f"first{n}x")
        letters = long_book.letters[page - 1]
        heading = letters[letters.index(first) - 1]
        assert "Alegreya" in heading["fontname"]
        assert column(page, heading) == column(page, first)


def test_a_long_table_repeats_its_header(press):
    rows = "".join(f"| {n} | row{n}x |\n" for n in range(100))
    page = f"| Roll | Omen |\n|---|---|\n{rows}"
    book = press("", {"page.md": page}, paper="A5")["g.pdf"]
    with_rows = [
        "".join(each["text"] for each in book.all_letters[number - 1])
        for number in {book.find(f"row{n}x")[0] for n in range(100)}
    ]
    assert len(with_rows) > 1
    assert all("Omen" in text for text in with_rows)


def test_a_title_goes_with_a_table_that_needs_the_whole_page(press, words):
    rows = "".join(f"| {' | '.join(words(f'row{y}c', 9))} |\n" for y in range(60))
    page = f"# Beasts\n\nlead0x\n\n|{' A |' * 9}\n|{'---|' * 9}\n{rows}"
    book = press("", {"page.md": page})["g.pdf"]
    assert book.pages_with("Beasts lead0x") == book.pages_with("row0c0x") == [4]


def test_skipped_heading_levels_still_give_a_tagged_book_with_bookmarks(press):
    page = "### Before\n\n# Règles\n\n##### Deep\n\n## Back\n\n#\n\n# Again"
    reader = press("language: fr-CA", {"page.md": page})["g.pdf"].reader
    assert b"pdfuaid:part>1<" in reader.xmp_metadata.stream.get_data()
    assert reader.root_object["/MarkInfo"]["/Marked"]
    assert (reader.metadata.title, reader.root_object["/Lang"]) == ("Test", "fr-CA")
    _, chapter, sections, second = reader.outline
    assert (chapter.title, second.title) == ("Règles", "Again")
    assert [each.title for each in sections if isinstance(each, dict)] == ["Before", "Back"]


def test_every_pdf_embeds_its_fonts_and_carries_the_source_and_licence(shipped):
    assert len(shipped.pdfs) == 9
    for name, pdf in shipped.pdfs.items():
        fonts = [font for page in pdf.reader.pages for font in page._get_fonts()[0]]
        assert fonts and not any(page._get_fonts()[1] for page in pdf.reader.pages), name
        assert pdf.reader.metadata.title and pdf.reader.root_object["/Lang"] == "en"
        credits = pdf.reader.pages[
            1 if name[:-4] in ("tharsis", "one-hero") or "booklet" in name else -1
        ]
        text = " ".join(credits.extract_text().split())
        assert "An unofficial" in text and "MIT" in text, name
    assert shipped.problems == []


@pytest.mark.parametrize(
    ("paper", "size", "columns"),
    [("A4", (210, 297), 2), ("Letter", (216, 279), 2), ("A5", (148, 210), 1)],
)
def test_paper(press, words, paper, size, columns):
    book = press("", {"page.md": "\n\n".join(words("line", 90))}, paper=paper)["g.pdf"]
    box = book.reader.pages[0].mediabox
    assert (box.width / MM, box.height / MM) == pytest.approx(size, abs=0.6)
    assert len({round(book.find(word)[1]["x0"]) for word in words("line", 90)}) == columns


def test_bleed_and_mirrored_margins(press):
    book = press("", {"page.md": FILLER * 400}, bleed=3, mirrored=True)["g.pdf"]
    page = book.reader.pages[0]
    assert page.trimbox.width / MM == pytest.approx(210)
    assert page.mediabox.width / MM == pytest.approx(216)
    left_page, right_page = (min(each["x0"] for each in book.letters[n]) for n in (3, 4))
    assert (right_page - left_page) / MM == pytest.approx(6, abs=0.5)


@pytest.mark.parametrize("saving", [False, True])
def test_accent_cover_art_and_ink_saving(press, tmp_path, saving):
    (tmp_path / "docs/g").mkdir(parents=True)
    Image.new("RGB", (30, 40), "red").save(tmp_path / "docs/g/art.png")
    data = "rulings: {a: {title: A, text: B}}"
    book = press(data, accent='"#003366"', cover="art.png", ink_saving=saving)["g.pdf"]
    colours = {each["non_stroking_color"] for page in book.all_letters for each in page}
    assert len(book.reader.pages[0].images) == (not saving)
    assert colours == {(0,)} if saving else pytest.approx((0, 0.2, 0.4)) in list(colours)


def test_a_game_can_bring_its_fonts(press, tmp_path):
    (tmp_path / "docs/g").mkdir(parents=True)
    (tmp_path / "docs/g/own.ttf").write_bytes(
        (print_fonts() / "Alegreya_400Regular.ttf").read_bytes()
    )
    book = press("", {"page.md": "prose0x"}, fonts="{text: '*.ttf'}")["g.pdf"]
    assert "Alegreya" in book.find("prose0x")[1]["fontname"]


def test_a_booklet_is_padded_and_reads_in_order_once_folded(press, words):
    page = "".join(f"{word} {FILLER * 40}\n\n" for word in words("mark", 9))
    run = press("", {"page.md": page}, pdfs="[book, booklet]", paper="A5", mirrored=True)
    book, booklet = run["g.pdf"], run["g-booklet.pdf"]
    assert len(book.texts) % 4, "The book must need padding."
    halves = [
        ["".join(c["text"] for c in side if (c["x0"] > 148.5 * MM) == half) for half in (0, 1)]
        for side in booklet.all_letters
    ]
    # Out along the front of the folded stack, and back along its other half.
    folded = [side[1 - n % 2] for n, side in enumerate(halves)]
    folded += [side[n % 2] for n, side in reversed(list(enumerate(halves)))]
    pages = ["".join(each["text"] for each in page) for page in book.all_letters]
    assert folded == pages + [""] * (-len(pages) % 4)


def test_entries_of_a_collection_flow_on_and_are_indexed(press):
    spells = "".join(
        f"- {{name: {name}, level: {n}, text: cast{n}x}}\n" for n, name in enumerate(NAMES)
    )
    book = press("collections: {spells: spells.yml}", {"spells.yml": spells})["g.pdf"]
    pages = {name: book.find(f"cast{n}x")[0] for n, name in enumerate(NAMES)}
    assert len(set(pages.values())) <= 2
    assert book.lacks(f"{name} (p. {page})" for name, page in pages.items()) == []
    assert book.lacks(f"{name} Level {n}" for n, name in enumerate(NAMES)) == []
    assert book.squeezed[-1].endswith("".join(f"{n.lower()}{p}" for n, p in pages.items()))


def test_a_game_translates_the_books_own_words(press):
    data = "words: {Contents: Inhalt, 'p. {number}': 'Seite {number}'}\nconditions: {blind: Dark}"
    book = press(data, {"page.md": "Blind"})["g.pdf"]
    assert book.lacks(["Inhalt", "Blind (Seite 4)", "Contents"]) == ["Contents"]
