"""Letters that our fonts lack. Each test has a computer with only the fonts that it installs."""

from pathlib import Path

import pytest
import typst
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdf import PdfReader

from rulewright.fonts import installed

JAPANESE = "火の魔法はとても強いです。カードを引く"
BARE_COMPUTER = """
import rulewright.fonts.installed
rulewright.fonts.installed.installed_fonts = list
"""


def make_font(file, family, characters, *, colour=False, embedding=0):
    """A font that draws each of its characters as a triangle."""
    names = {ord(each): f"u{ord(each):x}" for each in characters}
    order = [".notdef", *names.values()]
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((500, 700)), pen.lineTo((900, 0)), pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder(order)
    font.setupCharacterMap(names)
    font.setupGlyf(dict.fromkeys(order, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(order, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable(
        {"familyName": family, "styleName": "Regular", "psName": family.replace(" ", "")}
    )
    font.setupOS2(fsType=embedding)
    font.setupPost()
    if colour:
        font.setupCPAL([[(1, 0, 0, 1)]])
        font.setupCOLR({name: [(name, 0)] for name in names.values()})
    file.parent.mkdir(parents=True, exist_ok=True)
    font.save(file)


@pytest.fixture(autouse=True)
def install(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("fonts")
    monkeypatch.setattr(
        installed, "installed_fonts", lambda: typst.Fonts(False, False, [folder]).fonts()
    )
    return lambda family, *rest, **more: make_font(folder / f"{family}.ttf", family, *rest, **more)


def font_of(pdf, letter):
    [name] = {e["fontname"] for page in pdf.letters for e in page if e["text"] == letter}
    return name.partition("+")[2]


def test_a_few_missing_letters_get_stand_ins_and_a_warning_for_each_script(press):
    page = "# Page\n\nA 🐉 sleeps on a 🎲.\n\n" + "It dreams of gold. " * 20 + "\n\n\ue123"
    for _ in ("made", "kept"):
        run = press("terms: {fire: Hot 火}", {"page.md": page})
        assert run.problems == [
            "game.yml:2: The PDFs need '火' (U+706B), which no font on this computer has. "
            "Install a font for Chinese, such as Noto Sans CJK SC, or list one under "
            "`print: fonts: fallback`. Until then, □ is printed instead.",
            "page.md:3: The PDFs need '🐉' (U+1F409) and 1 more like it, which no font on this "
            "computer has. Install one, such as Noto Color Emoji or Noto Sans Symbols, or list one "
            "under `print: fonts: fallback`. Until then, a symbol's name is printed instead.",
            "page.md:7: The PDFs can't show U+E123, which is no standard character. Replace it, or "
            "list the font that it was typed in under `print: fonts: fallback`. "
            "Until then, □ is printed instead.",
        ]
        assert run["g.pdf"].lacks(["A [dragon] sleeps on a [game die].", "Hot □"]) == []


def test_a_symbol_that_we_have_is_not_given_up_with_one_that_we_lack(press):
    run = press("", {"a.md": "\u2694\ufe0f and 1\ufe0f\u20e3"})
    [problem] = run.problems
    assert "need '1\ufe0f\u20e3'" in problem
    assert run["g.pdf"].lacks(["\u2694", "[crossed swords]"]) == ["[crossed swords]"]


def test_a_book_that_no_font_can_set_keeps_its_site_and_gets_one_message(write, run, monkeypatch):
    files = {"docs/g/game.yml": "title: T\nlanguage: ja", "docs/g/a.md": f"# A\n\n{JAPANESE * 9}"}
    monkeypatch.chdir(write(files))
    status, said = run("build", before=BARE_COMPUTER)
    [warning] = [line for line in said.splitlines() if "warning" in line]
    assert status == 0
    assert warning.startswith("docs/g/a.md:3: warning: The PDFs need '火'")
    assert "Japanese, such as Noto Sans CJK JP" in warning
    assert warning.endswith("The site goes without g.pdf, g-booklet.pdf.")
    assert JAPANESE in Path("site/g/a/index.html").read_text(encoding="utf-8")
    assert ".pdf" not in Path("site/g/downloads/index.html").read_text(encoding="utf-8")
    assert "a.md:3: warning: The PDFs need '火'" in run("check", before=BARE_COMPUTER)[1]
    assert run("pdf", before=BARE_COMPUTER)[0] == 1
    assert run("build", "--strict", before=BARE_COMPUTER)[0] == 1


def test_check_passes_over_what_is_kept_off_paper(write, run, monkeypatch):
    page = "Roll. <span data-screen-only>🎲</span>"
    monkeypatch.chdir(write({"docs/g/game.yml": "title: T", "docs/g/a.md": page}))
    assert run("check", "--strict", before=BARE_COMPUTER)[0] == 0


def test_another_fault_of_print_alone_leaves_the_site(write, run, monkeypatch):
    files = {"game.yml": "title: T", "a.md": "![Map](map.png)", "map.png": "not a picture"}
    monkeypatch.chdir(write({f"docs/g/{name}": text for name, text in files.items()}))
    status, said = run("build")
    assert status == 0
    assert "map.png:1: warning: 'map.png' can't be printed" in said
    assert Path("site/g/a/index.html").is_file()


@pytest.mark.parametrize(
    ("language", "mark"),
    [("ja", "JP"), ("zh-CN", "SC"), ("zh-Hant", "TC"), ("zh-HK", "TC"), ("ko", "KR")],
)
def test_chinese_characters_are_drawn_as_the_language_draws_them(press, install, language, mark):
    for each in ("JP", "KR", "SC", "TC"):
        install(f"Trial Sans {each}", "骨A")
    run = press(f"language: {language}\nwords: {{Contents: C}}", {"a.md": "骨 Q"})
    assert run.problems == []
    assert font_of(run["g.pdf"], "骨") == f"TrialSans{mark}"


def test_our_fonts_and_the_authors_win_and_the_pdf_stays_accessible(press, install, tmp_path):
    install("Trial", "火水Жж")
    make_font(tmp_path / "docs/g/own.ttf", "Own", "水")
    book = press("", {"a.md": "火 水 ж"}, fonts="{fallback: own.ttf}")["g.pdf"]
    assert [font_of(book, each) for each in "火水ж"] == ["Trial", "Own", "SourceSans3-Regular"]
    assert b"pdfuaid:part" in book.file.read_bytes()


def test_one_font_sets_a_whole_script(press, install):
    install("A Sans Hebrew", "א")
    install("Plain", "אבג")
    book = press("", {"a.md": "אבג"})["g.pdf"]
    assert {font_of(book, each) for each in "אבג"} == {"Plain"}


def test_an_emoji_is_in_colour_if_it_can_be(install):
    install("A Sans", "🎲🜂")
    install("Bright", "🎲", colour=True)
    chosen = installed.choose(installed.installed_families(), "Zyyy", ["🎲", "🜂"])
    assert [(family.name, has) for family, has in chosen] == [("Bright", ["🎲"]), ("A Sans", ["🜂"])]


def test_fonts_that_would_mislead_or_may_not_be_embedded_are_passed_over(press, install):
    install("LastResort", "🎲")
    install("Locked", "🎲", embedding=2)
    install("Icons", "\ue123")
    assert len(press("", {"a.md": "🎲 \ue123"}).problems) == 2


def test_a_pdf_is_made_again_once_a_font_is_installed(press, install):
    assert press("", {"a.md": "A 🎲"})["g.pdf"].lacks(["[game die]"]) == []
    install("Trial", "🎲")
    run = press()
    assert (run.problems, font_of(run["g.pdf"], "🎲")) == ([], "Trial")


def test_a_book_that_needs_no_installed_font_does_not_look_for_one(press, monkeypatch):
    monkeypatch.setattr(installed, "installed_fonts", lambda: pytest.fail("It looked."))
    run = press("", {"a.md": "Été — ✓ ★ Ж λ\n\n\uf0b7 Word’s bullet"})
    assert (run.problems, run["g.pdf"].lacks(["• Word’s bullet"])) == ([], [])


def test_an_emoji_typed_by_name_prints_as_its_character_or_name(write, run, monkeypatch):
    settings = "site_name: A\ntheme: material\nplugins: [rulewright]\n"
    files = {
        "mkdocs.yml": settings + "markdown_extensions: [pymdownx.emoji]",
        "docs/g/game.yml": "title: T\nprint: {pdfs: book}",
        "docs/g/a.md": "# A\n\nWell done :smile:",
    }
    monkeypatch.chdir(write(files))
    status, said = run("build", before=BARE_COMPUTER)
    [warning] = [line for line in said.splitlines() if "warning" in line]
    assert status == 0
    assert warning.startswith("docs/g/a.md:3: warning: The PDFs need '😄'")
    assert "[smiling face" in PdfReader("site/g/g.pdf").pages[-1].extract_text()


def test_text_with_no_spaces_wraps_inside_its_cell(press, install):
    install("Trial JP", JAPANESE)
    table = f"| a | b |\n|---|---|\n| {JAPANESE * 3} | {JAPANESE * 4} |"
    book = press("language: ja\nwords: {Contents: C}", {"a.md": table})["g.pdf"]
    set_ = [each for each in book.letters[-1] if each["text"] in JAPANESE]
    assert len(set_) == 7 * len(JAPANESE)
    # It keeps to the first of the page's two columns.
    assert max(each["x1"] for each in set_) < 595 / 2
