"""Importing the Markdown of the Homebrewery and of GM Binder."""

import pytest

from rules_core import RulesError

BREW = r"""
```metadata
title: The Ferry
description: Get everyone across.
renderer: V3
lang: en-gb
```

```css
.page { color: navy }
```

{{frontCover}}
# The Ferry
## A river game
{{footnote
  Rules for two rowers and a very small boat.
}}
\page
{{toc,wide
# Contents
- ### [{{ Rowing}}{{ 3}}](#p3)
- ### [{{ Tolls}}{{ 4}}](#p4)
}}
\page
# Rowing
See the [debts](#p4), [page 5](#p5), [the pike](#pike) and [the bell](#bell). The boat drifts
{{pageNumber,auto}}
{{footnote PART 1 | ROWING}}
\column

until someone rows.
\page {wide}
# Tolls
### Debts
Ring {{#bell,color:red twice}}.
\page
More on debts.

{{monster,frame
## Pike
*Small beast*
___
**Armour** :: 12
Speed :: 40 ft.
___
***Bite.*** It bites.
:
***Dive.*** It dives.
### Actions
None.
}}
"""


def test_a_brew_becomes_a_game_with_a_chapter_in_each_file(imported):
    book = imported(BREW)
    assert list(book.files) == ["index.md", "01-rowing.md", "02-tolls.md"]
    rules = book.game.source.game.rules
    assert (rules.title, rules.summary) == ("The Ferry", "Get everyone across.")
    assert rules.language == "en-GB"
    assert book.text.startswith(
        "The Ferry A river game Rules for two rowers and a very small boat."
    )
    assert "The boat drifts until someone rows.</p>" in book.html
    assert "PART 1" not in book.text and "Contents" not in book.text


def test_links_to_pages_and_anchors_lead_to_the_new_chapters(imported):
    book = imported(BREW)
    assert book.links() == {
        "debts": "02-tolls/#debts",
        "page 5": "02-tolls/#pike",
        "the pike": "02-tolls/#pike",
        "the bell": "02-tolls/#at-bell",
    }
    assert '<span id="at-bell"></span>twice' in book.html


def test_what_is_left_out_is_listed_by_line(imported):
    assert [note.split(" are ")[0].split(" is ")[0] for note in imported(BREW).notes] == [
        "8-10: Fonts, colours and positions",
        "18: Page and column breaks",
        "20-22: The list of contents",
        "27-28: Page numbers, footers and watermarks",
        "35: Colours, fonts and positions within the text",
    ]


def test_a_stat_block_keeps_its_lines_and_starts_no_chapter(imported):
    book = imported(BREW)
    assert book.find(".//*[@data-is='statblock']/*[self::h3 or self::h4]") == ["Pike", "Actions"]
    assert "<strong>Armour</strong> 12<br><strong>Speed</strong> 40 ft." in book.html
    assert book.find(".//*[@data-is='statblock']/p")[2:4] == ["Bite. It bites.", "Dive. It dives."]


def test_a_brew_of_stat_blocks_alone_is_one_page(imported):
    book = imported("{{monster\n## Pike\nBites.\n}}\n{{monster\n## Eel\nSlips.\n}}")
    assert book.find(".//*[@data-is='statblock']") == ["Pike Bites.", "Eel Slips."]
    assert list(book.files) == ["index.md"]


def test_notes_and_text_to_read_aloud_are_boxes(imported):
    book = imported("""
        {{note
          ##### The "old" way
          Wade.
          - Slowly

          | a | b |
          |---|---|
          | 1 | 2 |
        }}
        {{descriptive
        Fog lies on the water.
        {{wide
        It is cold.
        }}
        }}
        {{quote
        Row on.

        {{attribution The ferryman}}
        }}
        {{note Left open
        \\page
        Outside.
    """)
    assert book.find(".//*[@data-is='aside']") == [
        "The “old” way Wade. Slowly a b 1 2",
        "Fog lies on the water. It is cold.",
        "Left open",
    ]
    assert book.find(".//*[@data-is='aside']//*[self::li or self::td]") == ["Slowly", "1", "2"]
    assert book.find(".//blockquote") == ["Row on. — The ferryman"]


@pytest.mark.parametrize("wrapper", ["classTable,wide", "note"])
def test_cells_span_rows_and_columns(imported, wrapper):
    book = imported(f"""
        {{{{{wrapper}
        | Level | Rowing | Strokes ||
        |      ^| Bonus ^| Calm | Storm |
        |:-:|:--20%--|--:|--:|
        | 1st | **+2** | [none](#tolls) ||
        }}}}
        ## Tolls
    """)
    assert book.find(".//th[@rowspan=2]") == ["Level", "Rowing Bonus"]
    assert book.find(".//*[@colspan=2]") == ["Strokes", "none"]
    assert book.find(".//td/strong") == ["+2"]
    assert book.links() == {"none": "01-tolls/"}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ('A *bold*{color:red} {{pen,font-family:"Old Hand" {{x stroke}}}}.', "A bold stroke."),
        ("Roll :df_d6: for :ei_fire: or {{fas,fa-anchor}}.", "Roll d6 for (fire) or (anchor)."),
        (":-: Midstream at 10:30", "Midstream at 10:30"),
        ("Oar\n::A pole\n::A lever", "Oar A pole A lever"),
        ("Pay {3} or {X}, on [[1d6]] {% sic", "Pay {3} or {X}, on [[1d6]] {% sic"),
        ("Type `{{note}}` or `\\page`.", "Type {{note}} or \\page."),
        ("<iframe src='x'></iframe><b onclick='go()'>Row</b><script>go()</script>", "Row"),
        ("[hp]: 7\n\n$[hp], $[hp * 2 + 1], $[hp / 2], $[signed(hp)]", "7, 15, 3.5, +7"),
        ("$[who] pays.\n\n[who]: The $[job]\n\n[job]: pilot", "The pilot pays."),
        ("$[n](1) $[n]($[n + 1]) $[toRomans(n + 2)] $[toCharLower(n)]", "1 2 IV b"),
        ("Page $[HB_pageNumber] of $[unknown]", "Page 2 of $[unknown]"),
    ],
)
def test_a_brews_own_syntax_reads_as_it_did(imported, typed, shown):
    book = imported(f"# Ferry\n{{{{wide}}}}\n\\page\n{typed}\n")
    assert book.text == f"Ferry {shown}"
    assert "go()" not in book.html and "iframe" not in book.html


def test_variables_that_multiply_without_end_are_refused(imported):
    doubling = "".join(f"[v{n + 1}]: $[v{n}] $[v{n}]\n\n" for n in range(60))
    with pytest.raises(RulesError, match=r"book\.md:\d+: The variables come to over 20 MB"):
        imported(f"\\page\n[v0]: row\n\n{doubling}$[v60]")


def test_a_legacy_brew_or_one_from_gm_binder(imported):
    book = imported("""
        <style> .phb { color: navy } </style>
        <div class='toc'>
        - **[1 Rowing](#p1)**
        </div>

        # Rowing
        > ##### Old hands
        > Wade.

        <div class='descriptive'>
        Fog lies **low**.
        </div>

        ```
        ```
        ___
        - **Range:** 30 feet

        <img
          src='https://example.org/stain.png' style='position:absolute' />
        <div class='pageNumber auto'></div>
        \\pagebreakNum
        #Beasts
        <img src='https://example.org/stain.png' style='position:absolute' />
        <img src='https://example.org/pike.png' style='width:200px' />
        ___
        ___
        > ## Pike
        > - **Armour** 12
        >___
        >|STR||DEX|
        >|:-:|:-:|:-:|:-:|
        >|18|||
    """)
    assert book.titles == ["Book", "Rowing", "Beasts"]
    assert book.find(".//*[@data-is='aside']") == ["Old hands Wade.", "Fog lies low."]
    assert book.find(".//*[@data-is='statblock']//*[self::li or self::td]") == [
        "Armour 12",
        "18",
        "",
    ]
    assert book.find(".//hr[not(ancestor::*[@data-is])] | .//pre") == []
    [picture] = book.pages[2].body.iter("img")
    assert (picture.get("src"), picture.get("width")) == ("https://example.org/pike.png", "200")
    assert any(note.startswith("25: A picture on the web") for note in book.notes)
