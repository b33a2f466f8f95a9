"""Importing one long Markdown file, such as Google Docs and Pandoc export."""

import base64
from io import BytesIO

import pytest
from PIL import Image

from rulewright.importing.lines import Line
from rulewright.importing.omissions import Omissions


def png(colour):
    Image.new("RGB", (4, 4), colour).save(content := BytesIO(), "PNG")
    return content.getvalue()


FROM_GOOGLE = rf"""
**The Ferry**

**Table of Contents**

[**1\. Rowing	2**](#1.-rowing)

[Oars	2](#oars)

[**Tolls (optional)	3**](#tolls-\(optional\))

#

# **1\. Rowing** {{#1.-rowing}}

Roll 2d6 \+ 1\! See [tolls](#tolls-\(optional\)), [their oars](#oars-1), [Debts](#heading=h.x1)
and [the moon](#heading=h.x2).[^1]

![][image1]

## **Oars** {{#oars}}

\- 1 to {{{{rower}}}}, and [the club][club].

# **Tolls (optional)** {{#tolls-(optional)}}

## Debts

Pay.[^2] ![A coin][image2]

## Oars {{#oars-1}}

[^1]:  By night.

[^2]:  In coin.

[club]: https://example.org/club "The club"

[image1]: <data:image/png;base64,{base64.b64encode(png("teal")).decode()}>

[image2]: <data:image/png;base64,{base64.b64encode(png("gold")).decode()}>
"""


def test_an_export_from_google_docs(imported):
    book = imported(FROM_GOOGLE)
    assert book.titles == ["The Ferry", "1. Rowing", "Tolls (optional)"]
    assert list(book.files) == ["index.md", "01-rowing.md", "02-tolls-optional.md"]
    assert book.files["01-rowing.md"].startswith("# 1. Rowing\n\nRoll 2d6 + 1! See")
    assert book.links() == {
        "tolls": "02-tolls-optional/",
        "their oars": "02-tolls-optional/#oars",
        "Debts": "02-tolls-optional/#debts",
        "the club": "https://example.org/club",
    }
    assert "- 1 to {{rower}}" in book.text
    assert book.notes == [
        "3-9: The list of contents is left out. The site and the book have their own.",
        "16: The link to '#heading=h.x2' leads to nothing in this file, and is now text.",
    ]


def test_each_chapter_gets_its_own_footnotes_and_pictures(imported):
    book = imported(FROM_GOOGLE)
    _, rowing, tolls = (page.body.text_content() for page in book.pages)
    assert "By night" in rowing and "In coin" not in rowing
    assert "In coin" in tolls and "By night" not in tolls
    assert "![A coin](pictures/picture-2.png)" in book.files["02-tolls-optional.md"]
    pictures = [(book.book.folder / name).read_bytes() for name in book.book.pictures]
    assert pictures == [png("teal"), png("gold")]


def test_an_export_from_pandoc(imported, tmp_path):
    (tmp_path / "media").mkdir()
    (tmp_path / "media/River Map.png").write_bytes(png("teal"))
    book = imported(r"""
        ---
        title: The Ferry
        author: [The Ferry Club, its friends]
        ---

        # Table of Contents {#table-of-contents .TOC-Heading}

        Rowing
        ======

        You\'re the pilot --- on days 3--5, the 2^nd^ [danger]{.underline} is [the
        toll](#fee).^[It rises.]

        ![A map](./media/River%20Map.png){width="3.0in"
        height="1.5in"}

        \newpage

        # Tolls {#tolls .unnumbered}

        ::: note
        []{#fee .anchor}Pay first.
        :::

            Roll Result
          ------ --------
               1 Calm
               2 `a|b`

          : Events

          ----------------------
          Fish    Habit
          ------- --------------
          Pike    Waits in the
                  reeds

          Eel     Slips away
          ----------------------

        +------+--------+
        | Kit  | Holds  |
        +======+========+
        | Bag  | - rope |
        |      | - oil  |
        +------+--------+
        | Nothing more  |
        +---------------+
    """)
    assert book.titles == ["The Ferry", "Rowing", "Tolls"]
    assert book.game.source.game.rules.source.text == "The Ferry Club, its friends"
    assert "You’re the pilot — on days 3–5, the 2<sup>nd</sup> <u>danger</u> is" in book.html
    assert book.links() == {"the toll": "02-tolls/#at-fee"}
    assert "It rises." in book.pages[1].body.xpath("string(.//*[@data-is='footnotes'])")
    assert '(pictures/river-map.png){: width="288" }' in book.files["01-rowing.md"]
    assert book.find(".//*[@data-is='aside']") == ["Pay first."]
    assert book.find(".//tr") == [
        *("Roll Result", "1 Calm", "2 a|b"),
        *("Fish Habit", "Pike Waits in the reeds", "Eel Slips away"),
        *("Kit Holds", "Bag - rope- oil", "Nothing more"),
    ]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("# Ferry\n\nA game.\n\n## Rowing\n\n### Oars\n\n## Tolls", ["Ferry", "Rowing", "Tolls"]),
        ("# Ferry\n\n# Rowing\n\nPull.\n\n# Tolls", ["Ferry", "Rowing", "Tolls"]),
        ("# Rowing\n\nPull.\n\n# Tolls\n\nPay.", ["Book", "Rowing", "Tolls"]),
        ("# Ferry\n\nPull.\n\n### Oars\n\n### Tides", ["Ferry"]),
        ("Only words.", ["Book"]),
        ("1. # **Rowing**\n\nPull.\n\n2. # Tolls", ["Book", "1. Rowing", "2. Tolls"]),
        ("**Ferry**\n\n**Part 1**\n\n**Oars**\n\n**Part 2**", ["Ferry", "Part 1", "Part 2"]),
        ("# Index\n\nA.\n\n# Index\n\nB.\n\n# ../?\n\nC.", ["Book", "Index", "Index", "../?"]),
        ("# 渡し船\n\n## 漕ぐ\n\n## 料金", ["渡し船", "漕ぐ", "料金"]),
        ("# Ferry\n\n<details>\n\n# Inside\n\n</details>", ["Ferry"]),
        ("# Ferry\n\n```\n# Not one\n```\n\n> # Nor this", ["Ferry"]),
    ],
)
def test_the_title_and_the_chapters_are_found(imported, text, titles):
    assert imported(text).titles == titles


def test_a_list_of_links_is_the_contents_only_if_it_lists_the_chapters(imported):
    book = imported("""
        - [Rowing](#rowing)
        - [Tolls](#tolls)

        # Rowing

        - [Oars](#oars)
        - [Debts](#debts)

        ## Oars

        # Tolls

        ## Debts
    """)
    assert book.links() == {"Oars": "01-rowing/#oars", "Debts": "02-tolls/#debts"}


def test_a_link_to_an_id_in_html_or_to_a_heading_by_name_finds_its_chapter(imported):
    book = imported("""
        # Rowing

        See [the fee](#fee), <a href="#end">the end</a> and [[#Old debts|these]].

        <section id="end">

        # Tolls

        <table><tr><td id="fee">Two coins</td></tr></table>

        ## Old debts

        </section>
    """)
    assert book.links() == {
        "the fee": "02-tolls/#at-fee",
        "the end": "02-tolls/",
        "these": "02-tolls/#old-debts",
    }


def test_a_picture_that_can_not_be_had_is_listed(imported, tmp_path):
    (tmp_path / ".own").mkdir()
    (tmp_path / ".own/a.png").write_bytes(png("teal"))
    book = imported("""
        ![One](gone.png)
        ![Two](.own/a.png)
        ![Three](book.md)
        ![Four](data:image/png;base64,abcde)
    """)
    assert (book.text, book.book.pictures) == ("Book One Two Three Four", [])
    causes = ["There is no file", "is hidden", "is not a PNG", "cut short"]
    for line, (note, cause) in enumerate(zip(book.notes, causes, strict=True), 1):
        assert note.startswith(f"{line}: A picture is left out.") and cause in note


def test_a_word_that_goes_missing_is_listed_and_one_that_moves_is_not(tmp_path):
    omissions = Omissions(tmp_path / "book.md")
    written = [Line(1, "{{pen,color:red Row}} hard"), Line(2, "Pay 12 coins"), Line(3, "now")]
    omissions.add_lost_words(written, [Line(1, "Row hard"), Line(2, "Pay coins now")])
    [note] = omissions.listed()
    assert note.endswith("book.md:2: These words were not carried over: '12'.")
