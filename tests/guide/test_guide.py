"""The guide says what the product does."""

import json
import re
import shlex
import shutil
from pathlib import Path

from pypdf import PdfReader

from rulewright.phrases import all_phrases
from scripts.reference import PAGE, phrases_in_source, reference

ROOT = Path(__file__).parents[2]


def code_blocks(page):
    text = (ROOT / "docs/guide" / page).read_text(encoding="utf-8")
    return re.findall(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', text, re.MULTILINE | re.DOTALL)


def test_the_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "Run `make reference`."


def test_the_list_of_phrases_is_current():
    assert all_phrases() == phrases_in_source(), "Run `make reference`."


def test_the_python_examples_run(tharsis, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/tharsis", tmp_path / "docs/tharsis")
    (tmp_path / "site/tharsis").mkdir(parents=True)
    (tmp_path / "site/tharsis/rules.json").write_text(json.dumps(tharsis.spec))
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, _, code in code_blocks("programs.md"):
        if language == "python":
            exec(code, names)
    assert names["reply"]("blind").startswith("You can't see")
    assert "+2 modifier" in names["reply"]("check modifier=2 dc=12")
    assert names["reply"]("check dc=lots").startswith("DC must be")


def test_the_tutorial_can_be_followed_from_the_wheel(built_source, installed_wheel, tmp_path):
    shutil.copy(*built_source.glob("dist/*.whl"), tmp_path)
    folder, printed = tmp_path, []
    for language, file, code in code_blocks("tutorial.md"):
        if file:
            (folder / file).parent.mkdir(exist_ok=True)
            (folder / file).write_text(code, encoding="utf-8")
        for command in map(shlex.split, code.splitlines() if language == "sh" else []):
            if command[0] == "cd":
                folder /= command[1]
            elif command[0] == "rulewright" and command[1] != "serve":
                printed.append(installed_wheel.run(*command, cwd=folder))
    assert "3 on the die, +2 strength = 5\nYou reach the far bank" in "".join(printed)
    home = (folder / "site/ferry/index.html").read_text(encoding="utf-8")
    assert '<rules-calculator class="rw-panel" game="ferry" name="row"' in home
    assert "glossary/#blistered" in home
    book = PdfReader(folder / "site/ferry/ferry.pdf")
    assert any("Blistered" in page.extract_text() for page in book.pages)
    assert (folder / (folder / "requirements.txt").read_text().split()[-1]).is_file()
