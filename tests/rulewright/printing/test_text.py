"""Nothing that an author wrote is lost or changed on its way to paper."""

import re
from copy import deepcopy

import pdfplumber
import pytest
from PIL import Image

from rulewright.printing.book import book_pages


def markdown_table(rows):
    head, *body = ("| " + " | ".join(row) + " |" for row in rows)
    return "\n".join([head, "|" + "---|" * len(rows[0]), *body])


@pytest.mark.parametrize("paper", ["A4", "A5"])
def test_every_word_of_awkward_pages_is_in_the_book(press, words, paper):
    def text(stem, count):
        return " ".join(words(stem, count))

    page = f"""\
# Awkward

{{{{ ruling("tall") }}}}

> {text("quote", 900)}

!!! note "aside0x"

{markdown_table([words(f"wide{y}c", 30) for y in range(4)])}

{markdown_table([words(f"long{y}c", 9) for y in range(70)])}

{markdown_table([["head0x", "head1x"], [text("cell", 1200), "last0x"]])}

> {markdown_table([words(f"boxed{y}c", 12) for y in range(2)]).replace(chr(10), chr(10) + "> ")}

<table><caption>caption0x</caption>stray0x
<tr><th colspan="2">raw0x <a href="https://example.org">raw1x</a></th>
<th rowspan="9">raw2x</th></tr>
<tr><td rowspan="2">raw3x</td><td><h4>raw4x</h4><ul><li>raw5x</li></ul></td></tr>
<tr><td><table><tr><td>raw6x</td></tr></table></td><td>raw7x</td><td colspan="x">raw8x</td></tr>
<tfoot><tr><td>raw9x</td></tr></tfoot></table>

<details><summary>folded0x</summary>folded1x <u>folded2x</u></details>

<ul>loose0x<li>loose1x<ol start="7"><li>loose2x</li></ol></li></ul>

term0x
: meaning0x

A note[^one] and again[^one], and a long one[^two].

<a name="here"></a> [self0x](#here) pasted0x\ufeff

## Heading[^three]

```
{chr(10).join(words("code", 150))}
{"".join(words("unbroken", 40))}
```

[^one]: note0x [note1x](#heading)

[^two]: {text("footnote", 700)}

[^three]: note2x
"""
    data = f"rulings: {{tall: {{title: Tall, text: {text('ruling', 1200)}}}}}"
    book = press(data, {"awkward.md": page}, paper=paper)["g.pdf"]
    typed = re.findall(r"[a-z]+\d+(?:c\d+)?x", page + data)
    assert len(typed) > 4900
    assert book.lacks(typed) == []


@pytest.mark.parametrize("index", [0, 1])
def test_every_word_of_a_shipped_game_is_in_its_books(shipped, index):
    volume = shipped.publication.games[index]
    shown = []
    for page in book_pages(volume):
        body = deepcopy(page.body)
        for element in body.xpath(".//*[@data-screen-only] | .//rules-calculator"):
            element.drop_tree()
        shown += " ".join(body.itertext()).split()
    assert len(shown) > 1000
    assert shipped[f"{volume.source.game.id}.pdf"].lacks(shown) == []


def test_what_typst_would_read_as_markup_prints_as_typed(press):
    typed = r'#panic("x") $a$ @ref <b> \n *c* _d_ //e /*f*/ ~g'
    escaped = re.sub(r"([^\w\s])", r"\\\1", typed).replace("_", r"\_")
    data = f"summary: '{typed} cover'\nterms: {{t: {{name: '{typed} name', text: '`{typed}`'}}}}"
    book = press(data, {"page.md": f"# {escaped} title\n\n{escaped} prose"})["g.pdf"]
    assert book.lacks(f"{typed} {where}" for where in ("cover", "name", "title", "prose")) == []


def test_the_marks_in_working_and_in_common_use_have_glyphs(press):
    marks = "→ ✓ ✗ − × ÷ ⅓ ⅔ ★ ≥ † ß ő Ж λ"
    book = press("", {"page.md": f"# {marks}\n\n{marks} *{marks}* `{marks}`"})["g.pdf"]
    assert book.lacks([marks * 3]) == []


def test_what_only_a_screen_can_use_is_left_out(press):
    page = "Roll 2d6. <span data-screen-only>Tap</span><script>run()</script><!-- aside -->"
    book = press("", {"page.md": page})["g.pdf"]
    assert book.lacks(["Roll 2d6.", "Tap", "run()", "aside"]) == ["Tap", "run()", "aside"]


def test_pictures_of_any_shape_stay_on_the_page(press, tmp_path):
    (tmp_path / "docs/g").mkdir(parents=True)
    Image.new("RGB", (100, 5000), "red").save(tmp_path / "docs/g/tall one.png")
    Image.new("RGB", (5000, 100), "blue").save(tmp_path / "docs/g/wide.png", "JPEG")
    files = {
        "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
        "page.md": "![A tower](<tall one.png>)\n\n![](wide.png)\n\n"
        "A ![dot](dot.svg) and [![](dot.svg)](https://example.org).",
    }
    book = press("", files)["g.pdf"]
    with pdfplumber.open(book.file) as pdf:
        inside = [each for page in pdf.pages for each in page.within_bbox(page.bbox).images]
    assert sorted(each["srcsize"] for each in inside) == [(100, 5000), (5000, 100)]


def test_what_paper_cannot_show_is_a_warning(press):
    page = '![A map](https://example.org/map.png)\n\n<video src="https://example.org/v"></video>'
    run = press("", {"page.md": page})
    assert run["g.pdf"].lacks(["A map"]) == []
    assert [problem.split(" can't")[0] for problem in run.problems] == [
        "page.md:1: The image 'https://example.org/map.png'",
        "page.md:3: A <video>",
    ]


def test_a_damaged_picture_is_named(press):
    [problem] = press("", {"page.md": "![Map](map.png)", "map.png": "not a picture"}).problems
    assert problem.startswith("map.png:1: 'map.png' can't be printed")
