"""A command removes or replaces only what it wrote."""

import json
import shutil
import subprocess

import pytest

from rulewright.digest import digest
from tests.rulewright.site.outputs import contents, mkdocs

PRINTED = "title: T\nprint: {pdfs: book}"
# Runs `action` in place of the nth move of a file into or out of the site.
AT_A_MOVE = """
import os, pathlib, sys
moves, rename = [], pathlib.Path.rename
def counted(source, target):
    moves.append(source)
    if len(moves) == {nth}:
        {action}
    return rename(source, target)
pathlib.Path.rename = counted
"""
# Runs `action` once the site has been written, and before it is moved into place.
WHEN_WRITTEN = """
import os
from rulewright.site.files import Site
def then(*arguments, write=Site.write_to):
    write(*arguments)
    {action}
Site.write_to = then
"""


def leftovers(project):
    return list(project.glob(".site-*"))


@pytest.mark.parametrize(("command", "folder"), [("build", "site"), ("export", "export")])
def test_an_authors_files_in_the_output_are_kept(project, write, run, command, folder):
    own = {"CNAME": "a", ".git/HEAD": "b", "g/rules/NOTES.txt": "c", "docs/g/rules/NOTES.txt": "d"}
    run(command)
    write({f"{folder}/{name}": text for name, text in own.items()})
    (project / "docs/g/rules.md").unlink()
    assert [run(command)[0] for _ in range(2)] == [0, 0]
    after = contents(project / folder)
    assert {name: after[name].decode() for name in own} == own
    assert [name for name in after if "rules/index" in name] == []
    assert b"NOTES" not in after.get("service-worker.js", b"") + after[".rulewright"]


def test_mkdocs_keeps_an_authors_files_and_deploys_them(project, write, tmp_path_factory):
    def git(*arguments):
        return subprocess.run(
            ["git", *arguments], capture_output=True, text=True, check=True
        ).stdout

    remote = tmp_path_factory.mktemp("remote")
    git("init", "--bare", remote)
    git("init")
    git("config", "user.name", "A")
    git("config", "user.email", "a@example.org")
    git("remote", "add", "origin", remote)
    mkdocs("build")
    write({"site/CNAME": "rules.example.org"})
    assert [mkdocs(command).returncode for command in ("build", "gh-deploy")] == [0, 0]
    assert git("-C", remote, "show", "gh-pages:CNAME") == "rules.example.org"
    assert "First words." in git("-C", remote, "show", "gh-pages:g/rules/index.html")


def test_a_new_repository_can_take_the_site(project, write, run):
    write({"site/.git/HEAD": "a"})
    assert run("build")[0] == 0
    assert (project / "site/.git/HEAD").read_text() == "a"


def test_a_site_built_in_the_export_is_kept_and_said_to_be_old(project, run):
    run("export")
    assert mkdocs("build", cwd=project / "export").returncode == 0
    built = contents(project / "export/site")
    status, said = run("export")
    assert (status, "holds the pages of an earlier export" in said) == (0, True)
    assert contents(project / "export/site") == built


@pytest.mark.parametrize(
    "command",
    [
        "export .",
        "export ..",
        "export docs",
        "export docs/g/x",
        "export alias",
        "export overrides/x",
        "pdf --output docs",
        "pdf --output .",
    ],
)
def test_a_folder_of_sources_is_refused_even_with_a_mark(write, run, monkeypatch, command):
    theme = "theme: {name: material, custom_dir: overrides}"
    files = {"mkdocs.yml": f"site_name: A\n{theme}\nplugins: [rulewright]", "overrides/a.css": ""}
    files |= {"docs/g/game.yml": PRINTED, ".rulewright": "", "../.rulewright": ""}
    outer = write({f"project/{name}": text for name, text in files.items()})
    (outer / "project/alias").symlink_to("docs")
    monkeypatch.chdir(outer / "project")
    before = contents(outer)
    status, said = run(*command.split())
    assert (status, "sources" in said) == (1, True)
    assert contents(outer) == before


def test_a_project_with_its_site_copied_over_it_is_not_deleted(project, run):
    run("build")
    shutil.copytree(project / "site", project, dirs_exist_ok=True)
    before = contents(project)
    assert run("export", ".")[0] == 1
    assert contents(project) == before


def test_a_bare_games_own_folders_are_sources(write, run, monkeypatch):
    monkeypatch.chdir(write({"game.yml": PRINTED, "rules/a.md": ""}))
    assert run("pdf", "--output", "rules")[0] == 1
    assert [run(command)[0] for command in ("pdf", "export", "pdf", "export")] == [0] * 4


def test_pdf_does_not_overwrite_an_authors_file(project, write, run):
    write({"docs/g/game.yml": PRINTED, "pdf/g/g.pdf": "Mine"})
    status, said = run("pdf")
    assert (status, "'pdf/g/g.pdf' is in the way" in said) == (1, True)
    assert contents(project / "pdf") == {"g/g.pdf": b"Mine"}


def test_pdf_shares_a_folder_and_removes_only_its_own_old_files(project, write, run):
    write({"docs/g/game.yml": PRINTED, "docs/h/game.yml": PRINTED, "pdf/mine.pdf": "Mine"})
    assert [run("pdf", game)[0] for game in "gh"] == [0, 0]
    assert set(contents(project / "pdf")) == {
        ".rulewright-shared",
        "mine.pdf",
        "g/g.pdf",
        "h/h.pdf",
    }
    shutil.rmtree(project / "docs/h")
    run("pdf")
    assert set(contents(project / "pdf")) == {".rulewright-shared", "mine.pdf", "g/g.pdf"}


def test_one_commands_output_is_not_replaced_by_anothers(project, run):
    run("build")
    before = contents(project / "site")
    assert "holds the output of `rulewright build`" in run("export", "site")[1]
    assert contents(project / "site") == before


def test_a_pdf_that_is_open_in_a_reader_is_named_and_nothing_changes(project, write, run):
    write({"docs/g/game.yml": PRINTED, "docs/h/game.yml": PRINTED})
    run("pdf")
    before = contents(project / "pdf")
    write({"docs/g/rules.md": "Changed", "docs/h/rules.md": "Changed"})
    in_use = "raise PermissionError(13, 'It is being used by another process')"
    status, said = run("pdf", before=AT_A_MOVE.format(nth=3, action=in_use))
    assert (status, "'pdf/h/h.pdf' can't be replaced" in said) == (1, True)
    assert "If it is open in another program, close it" in said
    assert contents(project / "pdf") == before


@pytest.mark.parametrize("source", ["Changed", None])
def test_a_page_that_was_edited_in_the_site_is_not_lost(project, write, run, source):
    run("build")
    write({"site/g/rules/index.html": "Edited", "docs/g/rules.md": source or ""})
    if source is None:
        (project / "docs/g/rules.md").unlink()
    before = contents(project / "site")
    status, said = run("build")
    assert (status, "'site/g/rules/index.html' has been changed since" in said) == (1, True)
    assert contents(project / "site") == before


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("new/index.html", "file"),
        ("new", "file"),
        ("new/index.html", "folder"),
        ("new", "link"),
        ("new/index.html", "link"),
    ],
)
def test_what_is_in_the_way_is_named_and_left(project, write, run, name, kind):
    run("build")
    write({"docs/g/new.md": "", "elsewhere/a.txt": "Mine"})
    place = project / "site/g" / name
    place.parent.mkdir(exist_ok=True)
    if kind == "link":
        place.symlink_to(project / "elsewhere")
    else:
        write({f"site/g/{name}/a.txt" if kind == "folder" else f"site/g/{name}": "Mine"})
    before = contents(project)
    status, said = run("build")
    assert (status, f"'site/g/{name}' is in the way" in said) == (1, True)
    assert contents(project) == before


def test_our_own_file_can_become_a_folder_and_back(project, write, run):
    for name in ("a.png", "a.png.md", "a.png"):
        write({f"docs/g/{name}": ""})
        assert run("build")[0] == 0
        assert (project / "site/g/a.png").is_dir() == name.endswith(".md")
        (project / "docs/g" / name).unlink()


@pytest.mark.parametrize("listed", ["../mine/a.txt", "{project}/mine/a.txt", "link/a.txt"])
def test_a_strangers_mark_reaches_nothing_outside_its_folder(project, write, run, listed):
    files = {listed.format(project=project): [digest(b"Mine")]}
    mark = json.dumps({"format": 1, "command": "build", "files": files})
    write({"site/.rulewright": mark, "mine/a.txt": "Mine"})
    (project / "site/link").symlink_to(project / "mine")
    run("build")
    assert (project / "site/link/a.txt").read_text() == "Mine"


@pytest.mark.parametrize("mark", ["", '{"format": 1, "comm', "[]"])
def test_a_site_with_no_list_is_neither_deleted_nor_added_to(project, write, run, mark):
    write({"site/.rulewright": mark, "site/.git/HEAD": "a", "site/secret/index.html": "b"})
    before = contents(project / "site")
    status, said = run("build")
    assert (status, "may hold pages that are now private" in said) == (1, True)
    assert contents(project / "site") == before
    shutil.rmtree(project / "site/secret")
    assert run("build")[0] == 0


def test_an_output_folder_that_is_a_loop_of_links_gets_a_message(project, run):
    (project / "out").symlink_to("out")
    assert run("export", "out") == (1, "'out' is not a folder. Move it, or delete it.\n")


@pytest.mark.parametrize("nth", [1, 2, 5])
def test_an_interruption_while_files_move_puts_them_back(project, write, run, nth):
    write({"docs/g/a.png": ""})
    run("build")
    before = contents(project / "site")
    (project / "docs/g/a.png").rename(project / "docs/g/a.png.md")
    interrupt = AT_A_MOVE.format(nth=nth, action="raise KeyboardInterrupt")
    assert run("build", before=interrupt)[0] == 130
    assert (contents(project / "site"), leftovers(project)) == (before, [])


@pytest.mark.parametrize(
    "kill",
    [WHEN_WRITTEN.format(action="os._exit(9)")]
    + [AT_A_MOVE.format(nth=nth, action="os._exit(9)") for nth in (2, 7)],
    ids=["before", "early", "later"],
)
def test_the_build_after_a_killed_one_works_and_clears_up(project, write, run, kill):
    run("build")
    write({"site/CNAME": "a", ".site-notes/a.txt": "Mine"})
    whole = contents(project / "site")
    (project / "docs/g/rules.md").rename(project / "docs/g/a.md")
    assert run("build", before=kill)[0] == 9
    (project / "docs/g/a.md").rename(project / "docs/g/rules.md")
    assert run("build")[0] == 0
    assert (contents(project / "site"), leftovers(project)) == (whole, [project / ".site-notes"])
    assert not (project / "site/g/a").exists()


def test_a_build_leaves_the_work_of_one_that_is_still_running(project, run, start):
    pause = WHEN_WRITTEN.format(action="print('Written', flush=True); input()")
    with start("build", before=pause) as first:
        assert "Written\n" in first.stdout
        assert run("build")[0] == 0
        whole = contents(project / "site")
        first.communicate("\n")
    assert (first.returncode, contents(project / "site"), leftovers(project)) == (0, whole, [])


def test_a_page_beside_the_pdfs_is_published(write, monkeypatch, run):
    folder = write({"game.yml": f"{PRINTED}\nid: g"})
    monkeypatch.chdir(folder)
    assert run("pdf", "--output", "handouts")[0] == 0
    write({"handouts/letter.md": "Dear reader"})
    assert [run("pdf", "--output", "handouts")[0], run("build", "--strict")[0]] == [0, 0]
    assert "Dear reader" in (folder / "site/g/handouts/letter/index.html").read_text("utf-8")


def test_a_file_in_the_place_of_the_cache_is_named(project, write):
    write({".cache": ""})
    said = mkdocs("build").stderr
    assert (".cache" in said, "Traceback" in said) == (True, False)
