"""A book that is kept in one file."""

FILLER = "The ferry leaves when the bell rings, and not before. " * 260
BOOK = f"""
# Rowing

{FILLER}

## Oars

See [the toll](#coins).

# Tolls

tollx {FILLER}

## Coins

coinx

> # Notice
> Pay here.

# Storms

stormx {FILLER}
"""


def outline(pdf):
    def titles(items):
        return [titles(each) if isinstance(each, list) else each.title for each in items]

    return [each for each in titles(pdf.reader.outline) if each != "Contents"]


def test_each_top_heading_is_a_chapter(press):
    book = press(files={"rules.md": BOOK})["g.pdf"]
    assert outline(book)[:5] == ["Rowing", ["Oars"], "Tolls", ["Coins", "Notice"], "Storms"]
    [tolls], [coins], [storms] = map(book.pages_with, ["tollx", "coinx", "stormx"])
    assert book.squeezed[tolls - 1].startswith("tollstollx")
    assert book.squeezed[storms - 1].startswith("stormsstormx")
    assert f"tolls{tolls}" in book.squeezed[2] and f"coins{coins}" in book.squeezed[2]
    assert book.pages_with(f"the toll (p. {coins})")
    head = "".join(each["text"] for each in book.all_letters[tolls] if each["tag"] == "Artifact")
    assert "tolls" in head.casefold() and "rowing" not in head.casefold()


def test_the_games_name_over_the_first_chapter_is_no_chapter(press):
    text = "# Test\n\n# Rowing\n\nPull.\n\n# Tolls\n\nGo [back](#test).\n"
    book = press(files={"index.md": text})["g.pdf"]
    assert outline(book) == ["Rowing", "Tolls"]
    assert book.pages_with("back (p. 4)")


def test_words_before_the_first_chapter_are_the_introduction(press):
    text = "For two players.\n\n# Rowing\n\nPull.\n\n# Tolls\n\nPay.\n"
    book = press(files={"index.md": text})["g.pdf"]
    assert outline(book) == ["Introduction", "Rowing", "Tolls"]
    assert book.pages_with("Introduction For two players. Rowing Pull.")


def test_in_a_folder_each_top_heading_is_a_section_of_its_chapter(press):
    files = {
        "old/rules.md": "---\ntitle: SRD\n---\n# Rowing\n\n## Oars\n\nPull.\n\n# Tolls\n\nPay."
    }
    assert outline(press(files=files)["g.pdf"]) == ["Old", ["Rowing", ["Oars"], "Tolls"]]
