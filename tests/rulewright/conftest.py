import re
import subprocess
import sys
from textwrap import dedent

import pytest

from rulewright.pages import publish
from rulewright.pages.markdown import inner_html
from rulewright.problems import Problems
from rulewright.project import Project


class Published:
    """A project whose game is in g/, with its problems as an author reads them."""

    def __init__(self, folder):
        found = Problems()
        self.publication = publish(Project(folder, folder), found)
        self.problems = [str(problem).removeprefix("g/") for problem in found]
        volumes = self.publication.volumes
        self.pages = {page.path: page for volume in volumes for page in volume.pages}

    def html(self, path="g/p/"):
        """What follows the page's title, on one line."""
        html = re.sub("<h1.*?</h1>", "", inner_html(self.pages[path].body), count=1)
        return " ".join(re.sub(r"(?<=>)\s*\n\s*|\s*\n\s*(?=</)", "", html).split())


@pytest.fixture
def publish_game(write, monkeypatch):
    """Publishes a game from its files, and the YAML that follows its title."""

    def publish_files(files=None, game=""):
        files = {"game.yml": "title: Test\n" + dedent(game).lstrip("\n")} | (files or {})
        texts = {f"g/{name}": text for name, text in files.items() if isinstance(text, str)}
        folder = write(texts)
        for name, content in files.items():
            if isinstance(content, bytes):
                (folder / "g" / name).write_bytes(content)
        monkeypatch.chdir(folder)
        return Published(folder)

    return publish_files


@pytest.fixture
def start(monkeypatch, tmp_path_factory):
    """Starts a command as a real process. `before` is Python for that process to run first."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))

    def start_command(*arguments, before=""):
        code = f"{dedent(before)}\nimport sys, rulewright.cli\nsys.exit(rulewright.cli.main())"
        return subprocess.Popen(
            [sys.executable, "-P", "-c", code, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    return start_command


@pytest.fixture
def run(start):
    """Runs a command, and gives its exit status and all that it printed."""

    def run_command(*arguments, before=""):
        with start(*arguments, before=before) as process:
            printed, _ = process.communicate()
        assert "Traceback" not in printed, printed
        return process.returncode, printed

    return run_command


GAME = """
title: Knave & Co
licence: CC0
print: {pdfs: []}
terms: {turn: Ten seconds.}
collections:
  spells: {from: spells.csv, columns: level, filters: [classes, level], lists: classes}
"""
SPELLS = """
name,level,classes,text
Éclair,3,"Wizard, Bard",Zap.
Mend,10,Cleric,Fix it.
Ward,3,cleric,Stop a *mend*.
"""


@pytest.fixture
def project(write, monkeypatch):
    """The current folder: a project of one small game, in docs/g."""
    folder = write(
        {
            "mkdocs.yml": "site_name: Shelf\ntheme: material\nplugins: [rulewright]\n",
            "docs/g/game.yml": GAME,
            "docs/g/spells.csv": SPELLS,
            "docs/g/rules.md": "# Rules\n\nFirst words.\n\n## Rest\n\nSleep a Turn.",
        }
    )
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def add_settings(project, write):
    """Adds lines to the end of the project's mkdocs.yml."""
    return lambda text: write({"mkdocs.yml": (project / "mkdocs.yml").read_text() + text})
