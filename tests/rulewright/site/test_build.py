import json
import os
import shutil
from pathlib import Path

import lxml.html
import pytest

from tests.rulewright.site.outputs import contents, mkdocs

DEAD_LINK = {"docs/g/more.md": "\n[a](gone.md)"}


def page(project, path=""):
    return lxml.html.fromstring((project / "site" / path / "index.html").read_bytes())


def test_a_project_of_one_game_reads_as_that_games_site(project, run):
    assert run("build", "--strict")[0] == 0
    home = page(project)
    assert (home.findtext(".//title"), home.findtext(".//h1")) == ("Knave & Co", "Knave & Co")
    assert "./g/rules/" in home.xpath("//article//a/@href")
    assert "Shelf" not in home.text_content()


def test_other_pages_beside_one_game_get_a_home_that_lists_both(project, write, run):
    write({"docs/about.md": ""})
    run("build")
    assert page(project).xpath("//article//a/@href") == ["./g/", "./about/"]


def test_a_folder_with_a_game_file_is_a_project(write, monkeypatch, run):
    folder = write({"My Game/game.yml": "title: T\nprint: {pdfs: []}", "My Game/a.md": "Words"})
    monkeypatch.chdir(folder / "My Game")
    assert [run("build", "--strict")[0] for _ in range(2)] == [0, 0]
    assert "Words" in page(folder / "My Game", "my-game/a").text_content()
    assert not (folder / "My Game/site/my-game/site").exists()


def test_entries_are_beside_the_rules_and_their_source_is_not_published(project, run):
    run("build")
    site = contents(project / "site" / "g")
    address = json.loads(site["rules.json"])["collections"]["spells"]["entries"]
    published = json.loads(site[address])
    assert published["licence"] == {"text": "CC0"}
    assert published["entries"]["éclair"]["classes"] == ["Wizard", "Bard"]
    assert not [name for name in site if name.endswith((".csv", ".yml", ".md"))]


def test_search_has_entries_first_then_pages_and_sections(project, run):
    run("build")
    records = json.loads((project / "site/g/search.json").read_bytes())
    assert records[0] == ["Turn", [], "g/glossary/#turn", "Term", "Ten seconds."]
    assert records[2] == ["Mend", [], "g/spells/mend/", "Spells", "Level 10 Classes Cleric Fix it."]
    assert ["Rest", [], "g/rules/#rest", "Rules", "Sleep a Turn."] in records


def test_a_page_is_tidied_for_a_small_screen(project, write, run):
    write({"docs/g/gear/arms.md": "| | |\n|-|-|\n| Sword (d8), *axe* (d6 or so) | 5 |"})
    run("build")
    article = page(project, "g/gear/arms").find(".//article")
    assert article.xpath("./p[@class='rw-within']/a/@href") == ["../../../g/gear/"]
    assert not article.xpath(".//thead")
    assert article.find(".//td").text_content() == "Sword (d8), axe (d6 or so)"
    assert [each.text_content() for each in article.find_class("rw-unbroken")] == ["(d8)", "(d6"]


def test_a_menu_stays_short(project, write, run):
    write({f"docs/g/beasts/{number}.md": "" for number in range(100)})
    run("build")
    menu = page(project, "g/beasts/70").xpath("//nav[@id='rw-menu']//a/text()")
    assert [name for name in menu if name.isdigit()] == [str(n) for n in range(50, 90)]
    assert "Mend" not in page(project, "g/spells").xpath("//nav[@id='rw-menu']//a/text()")


def test_a_game_has_its_own_logo_and_colour(project, write, run):
    game = 'title: T\nprint: {pdfs: []}\nlook: {logo: ./art/a.svg, accent: "#003366"}'
    write({"docs/g/game.yml": game, "docs/g/art/a.svg": "<svg/>"})
    run("build")
    home = page(project, "g")
    assert home.xpath("//header//img/@src") == ["../g/art/a.svg"]
    assert "--accent-on-light:#003366" in home.text_content()
    (project / "docs/g/art/a.svg").rename(project / "docs/g/art/b.svg")
    problem = "game.yml:3: There is no image called './art/a.svg'. Did you mean 'art/b.svg'?"
    assert problem in run("check")[1]


def test_a_link_to_a_pdf_that_is_not_made_is_dead(project, write, run):
    write({"docs/g/game.yml": "title: T", "docs/g/rules.md": "[a](g.pdf)\n[b](h.pdf)"})
    assert run("check")[1].count("warning") == 1
    assert "rules.md:2: warning: Dead link. There is no PDF called 'g/h.pdf'." in run("check")[1]


@pytest.mark.parametrize("command", ["check", "build"])
def test_a_warning_is_fatal_only_when_strict(project, write, run, command):
    write(DEAD_LINK)
    results = [run(command, "--strict"), run(command)]
    assert [status for status, _ in results] == [1, 0]
    assert all("more.md:1: warning: Dead link." in said for _, said in results)


def test_a_failed_build_leaves_the_last_site_whole(project, write, run):
    run("build")
    before = contents(project / "site")
    write({"docs/g/rules.md": "{{ nothing }}"})
    status, said = run("build")
    assert (status, "rules.md:1: There is no macro" in said) == (1, True)
    assert contents(project / "site") == before


def test_an_interrupted_build_leaves_the_last_site_whole(project, run):
    interrupt = """
        from rulewright.site.offline import OfflineList
        def interrupt(*_):
            raise KeyboardInterrupt
        OfflineList.service_worker = interrupt
    """
    run("build")
    before = contents(project)
    assert run("build", before=interrupt)[0] == 130
    assert contents(project) == before


def test_a_strict_build_says_why_it_failed(project, write, run):
    write({"docs/g/rules.md": "A\n{{ nosuchthing }}"})
    status, said = run("build", "--strict")
    assert (status, said.count("rules.md:2: There is no macro, number or field")) == (1, 1)


def test_a_build_removes_pages_that_are_gone(project, run):
    run("build")
    (project / "docs/g/rules.md").unlink()
    run("build")
    assert not (project / "site/g/rules").exists()


def test_no_command_replaces_a_folder_that_it_did_not_make(project, write, run):
    write({"site/mine.txt": "Mine"})
    said = [run("build")[1], run("export", "site")[1], mkdocs("build").stderr]
    assert all("Rulewright did not make" in each for each in said)
    assert contents(project / "site") == {"mine.txt": b"Mine"}


def test_only_a_long_build_shows_progress(project, run):
    game = project / "docs/g/game.yml"
    game.write_text(game.read_text().replace("pdfs: []", "pdfs: book"))
    every = "from rulewright import progress; progress.SECONDS_BETWEEN_REPORTS = {}".format
    assert run("build", before=every(1000))[1].count("\n") == 1
    shutil.rmtree(project / ".cache")
    said = run("build", before=every(0))[1]
    assert "Laying out Spells: 2 of 3" in said
    assert "Making the PDFs: " in said
    assert "Writing the site: 1 of" in said


def test_a_folder_with_no_project(tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    assert "start one with `rulewright new`" in run("build")[1]


def test_the_projects_markdown_extensions_apply(project, write, run):
    settings = "site_name: A\ntheme: material\nplugins: [rulewright]\nmarkdown_extensions: [abbr]"
    write({"mkdocs.yml": settings, "docs/note.md": "The GM\n\n*[GM]: Game master"})
    assert run("build")[0] == 0
    assert '<abbr title="Game master">GM</abbr>' in Path("site/note/index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("files", "named"),
    [
        (["g/a.md", "g/a/index.html"], ["docs/g/a.md", "docs/g/a/index.html"]),
        (["g/a#1.svg", "g/a-1.svg"], ["docs/g/a#1.svg", "docs/g/a-1.svg"]),
        (["g/Map.png", "g/map.png"], ["docs/g/Map.png", "docs/g/map.png"]),
        (["g/a.md", "g/a/README.md"], ["docs/g/a.md", "docs/g/a/README.md"]),
        (["g/a.png", "g/a.png.md"], ["docs/g/a.png:", "docs/g/a.png.md"]),
        (["g/rules.json.md"], ["docs/g/rules.json.md", "its own 'g/rules.json'"]),
        (["g/search.json"], ["docs/g/search.json", "its own 'g/search.json'"]),
        (["g/dice/index.html"], ["docs/g/dice/index.html", "docs/g/game.yml"]),
        (["404.html"], ["docs/404.html", "its own '404.html'"]),
        (["index.html"], ["docs/index.html", "its own 'index.html'"]),
        (["Service-Worker.js"], ["docs/Service-Worker.js", "its own 'service-worker.js'"]),
    ],
)
def test_two_things_at_one_address_are_an_error(project, write, run, files, named):
    write({f"docs/{name}": "" for name in files} | {"docs/g/rules.md": "[a](search.json)"})
    status, said = run("check")
    assert (status, [name for name in named if name not in said]) == (1, [])


@pytest.mark.parametrize("name", [b"caf\xe9.md", b"caf\xe9.png", b"caf\xe9/a.md"])
def test_a_name_that_is_not_utf8_gets_a_message(project, write, run, name):
    write({os.fsdecode(b"docs/g/" + name): ""})
    status, said = run("build")
    assert (status, said.startswith("docs/g/caf\ufffd")) == (1, True)
    assert "is not UTF-8 text. Rename it." in said


def test_a_project_in_a_folder_whose_name_is_not_utf8_gets_a_message(tmp_path, monkeypatch, run):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    assert run("new", folder)[0] == 0
    monkeypatch.chdir(folder)
    assert run("build") == (
        1,
        "This folder's name, or one above it, is not UTF-8 text. Rename it.\n",
    )


def test_a_title_shows_a_link_by_id_as_its_words(project, write, run):
    own = "---\ntitle: A [[turn|round]] and [[trun]]\n---\n# Other"
    write({"docs/g/rules.md": "# One [[turn]]\n[TOC]\n## Each [[turn]]", "docs/g/own.md": own})
    said = run("build")[1]
    rules = page(project, "g/rules")
    assert {"One Turn", "A round and trun"} <= set(rules.xpath("//nav[@id='rw-menu']//a/text()"))
    assert "[[" not in rules.text_content()
    assert "own.md:2: warning: There is no rule, page or file called 'trun'." in said


def test_a_folder_on_another_drive_is_shown_in_full(project, run):
    other_drive = """
        import os, rulewright.site.build as builder
        def build(*arguments, build=builder.build, **options):
            folder = build(*arguments, **options)
            os.path.relpath = refuse
            return folder
        def refuse(*_):
            raise ValueError("path is on mount 'D:', start on mount 'C:'")
        builder.build = build
    """
    status, said = run("build", before=other_drive)
    assert (status, said.splitlines()[-1]) == (0, f"Built {project / 'site'}{os.sep}")


def test_a_mistake_on_another_drive_is_shown_in_full(project, write, run):
    write({"docs/g/rules.md": "{{ nothing }}"})
    other_drive = """
        import os, rulewright.cli.publishing
        def refuse(*_):
            raise ValueError("path is on mount 'D:', start on mount 'C:'")
        report = rulewright.cli.publishing.report
        def on_another_drive(*arguments):
            os.path.relpath = refuse
            report(*arguments)
        rulewright.cli.publishing.report = on_another_drive
    """
    status, said = run("check", before=other_drive)
    assert (status, said.split(": ")[0]) == (1, f"{project / 'docs/g/rules.md'}:1")


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("g/game.yml", "print: {cover: no.png}", "game.yml:2: No file matches 'no.png'"),
        ("g/game.yml", "print: {fonts: {text: no.ttf}}", "game.yml:2: No file matches 'no.ttf'"),
        ("g/game.yml", "print: {pdfs: booklet, bleed: 3}", "`bleed` does nothing here"),
        ("g/game.yml", "print: {pdfs: book, cards: terms}", "`cards` does nothing here"),
        ("g/game.yml", "print: {ink_saving: yes, cover: a.png}", "`cover` does nothing here"),
        ("h/game.yaml", "", "game.yaml:1: warning: To make this folder a game, rename this"),
    ],
)
def test_check_reports_what_would_do_nothing_or_fail_later(
    project, write, run, name, text, problem
):
    write({f"docs/{name}": f"title: T\n{text}\nterms: {{turn: A while.}}"})
    status, said = run("check", "--strict")
    assert (status, problem in said) == (1, True), said


def test_the_strict_setting_holds_for_pdf(project, write, run):
    settings = (project / "mkdocs.yml").read_text() + "strict: true"
    write({"mkdocs.yml": settings, "docs/g/rules.md": "[a](gone.md)"})
    assert run("pdf")[0] == 1
