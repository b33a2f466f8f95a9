"""The guide's ways to bring in an existing book all work."""

import shlex

import pytest

from tests.guide.test_guide import code_blocks

BLOCKS = code_blocks("importing.md")
[GAME] = [code for _, file, code in BLOCKS if file == "game.yml"]
COMMANDS = [
    shlex.split(line)[1:]
    for language, _, code in BLOCKS
    for line in code.splitlines()
    if language == "sh" and line.startswith("rulewright")
]


@pytest.mark.parametrize("pages", ["", "docs/"])
def test_a_folder_or_a_mkdocs_site_needs_only_a_game_file(write, monkeypatch, run, pages):
    files = {"game.yml": GAME, "Rowing.md": "See [[Tolls]].", "Tolls.md": "> [!tip]\n> Pay."}
    settings = (
        {"mkdocs.yml": "site_name: Ferry\ntheme: material\nplugins: [rulewright]"} if pages else {}
    )
    monkeypatch.chdir(write({pages + name: text for name, text in files.items()} | settings))
    assert run("check", "--strict") == (0, "Checked 7 pages: no errors.\n")


def test_each_import_can_be_run_in_turn(write, monkeypatch, run):
    files = {
        "ferry.txt": "# The Ferry\n\\page\n# Rowing\n{{note\nPull.\n}}\n# Tolls\nPay.",
        "ferry.md": "---\ntitle: The Night Ferry\n---\n# Lamps\n\nLight.\n\n# Fog\n\nWait.",
        "more-rules.md": "# Wading\n\nSlowly.\n\n# Ice\n\nNever.",
    }
    monkeypatch.chdir(folder := write(files))
    assert [run(*command)[0] for command in COMMANDS] == [0, 0, 0]
    pages = sorted(file.name for file in folder.glob("docs/the-ferry/0*"))
    assert pages == ["01-rowing.md", "02-tolls.md", "04-wading.md", "05-ice.md"]
    assert (folder / "docs/the-night-ferry/02-fog.md").is_file()
    assert run("check", "--strict")[0] == 0
