import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rulewright import load_game

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def in_this_repository(monkeypatch):
    monkeypatch.chdir(ROOT)


def test_roll(run):
    assert run("roll", "4d6kh3", "+", "1", "--dice", "6,5,1,3") == (
        0,
        "four d6, keep the highest three, plus 1\n[6, 5, (1), 3] + 1 = 15\n",
    )
    assert (
        run("roll", "100d6", "--seed", "1")
        == run("roll", "100d6", "--seed", "1")
        != run("roll", "100d6", "--seed", "2")
    )


def test_roll_as_json(run):
    rolled = json.loads(run("roll", "2d20kl1", "--dice", "15 4", "--json")[1])
    assert (rolled["total"], [die["dropped"] for die in rolled["dice"]]) == (4, [True, False])


def test_odds_draws_a_histogram(run):
    assert run("odds", "2d2")[1].splitlines()[1:] == [
        "total  chance  at least",
        "    2     25%      100%  " + "#" * 20,
        "    3     50%       75%  " + "#" * 40,
        "    4     25%       25%  " + "#" * 20,
        "minimum 2, mean 3, maximum 4",
    ]


def test_odds_as_json(run):
    found = json.loads(run("odds", "2d2", "--json")[1])
    assert (found["mean"], found["odds"]) == ("3", [[2, "1/4"], [3, "1/2"], [4, "1/4"]])


def test_calc(run):
    assert run(
        "calc", "tharsis", "check", "modifier=2", "--dice", "11", "dc=12", "conditions=exhausted"
    )[1].splitlines() == [
        "d20: [11] = 11",
        "11 on the die, +2 modifier, −2 Exhausted = 11, short of DC 12",
        "Failure, or success at a price · Total 11",
        "Odds, Success: no 55%, yes 45%",
    ]


def test_calc_takes_a_folder_switches_and_lists(run):
    stretches = 'stretches=[{"hours": 1, "campfire": true, "reverence": true}]'
    answer = json.loads(
        run("calc", "docs/tharsis", "party_rest", stretches, "reverence_adds=yes", "--json")[1]
    )
    assert (answer["results"]["health_gain"], answer["odds"]["health_gain"]) == (24, [[24, "1"]])


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("roll 3d+2", "3d6+2"),
        ("roll d6 --dice 7", "not 7"),
        ("odds 1000d1000kh500", "too large"),
        ("calc tharsys check", "Did you mean 'tharsis'"),
        ("calc tharsis check dc", "name=value"),
        ("calc tharsis check dc=1 dc=2", "twice"),
        ("calc tharsis party_rest stretches=[", "must be a list"),
    ],
)
def test_a_refusal_is_a_message(run, command, message):
    status, printed = run(*command.split())
    assert status == 1
    assert message in printed


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [("roll d6", "pydantic"), ("odds d6", "pydantic"), ("calc tharsis check", "mkdocs")],
)
def test_dice_do_not_load_the_site_builder(command, unwanted, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))  # A cached game would load even less.
    code = (
        f"import sys; from rulewright.cli import main; main({command.split()}); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True
    ).stdout.split()
    assert b"rules_core" in loaded
    assert {unwanted.encode(), b"jinja2", b"typst"}.isdisjoint(loaded)


def test_new_makes_a_game_that_passes_its_checks(run, tmp_path, monkeypatch):
    assert run("new", tmp_path, "--install", "https://example.com/rulewright.git")[0] == 0
    assert load_game(tmp_path / "docs/lamplighters").run("test", dice=[6, 6]).results["success"]
    assert (
        (tmp_path / "requirements.txt")
        .read_text()
        .endswith("\ngit+https://example.com/rulewright.git\n")
    )
    assert (tmp_path / ".github/workflows/pages.yml").is_file()
    assert run("schema")[1] == (tmp_path / "game.schema.json").read_text()
    monkeypatch.chdir(tmp_path)
    assert run("check", "--strict")[0] == 0


def test_new_overwrites_nothing(run, write):
    folder = write({"mkdocs.yml": "mine"})
    status, printed = run("new", folder)
    assert (status, [file.name for file in folder.iterdir()]) == (1, ["mkdocs.yml"])
    assert "already has mkdocs.yml" in printed
    assert (folder / "mkdocs.yml").read_text() == "mine"


def test_new_refuses_a_package_name_that_could_be_anyones(run, tmp_path):
    assert "wheel file or a git URL" in run("new", tmp_path, "--install", "rulewright")[1]
    assert list(tmp_path.iterdir()) == []


def test_calc_notices_an_edit_to_an_included_file(run, write):
    game = "{title: Test, include: more.yml, calculators: {c: {steps: {reach: arm * 2}}}}"
    folder = write({"game.yml": game, "more.yml": "numbers: {arm: 3}"})
    assert run("calc", folder, "c") == run("calc", folder, "c") == (0, "Reach 6\n")
    write({"more.yml": "numbers: {arm: 40}"})
    assert run("calc", folder, "c") == (0, "Reach 80\n")


def test_a_terminal_without_unicode_is_no_crash():
    code = "from rulewright.cli import main; main(['roll', 'd1-2'])"
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, "-c", code], env=ascii_only, capture_output=True, check=True
    )
    assert done.stdout.decode().rstrip().endswith("= −1")


ADDING = "{title: Test, include: %s, calculators: {c: {steps: {reach: arm * 2}}}}"


@pytest.mark.parametrize("name", ["more.yml", ".more.yml", ".data/more.yml"])
def test_calc_notices_an_edit_that_keeps_a_files_size_and_time(run, write, name):
    folder = write({"game.yml": ADDING % name, name: "numbers: {arm: 3}"})
    assert run("calc", folder, "c") == (0, "Reach 6\n")
    before = (folder / name).stat()
    write({name: "numbers: {arm: 4}"})
    os.utime(folder / name, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert run("calc", folder, "c") == (0, "Reach 8\n")


@pytest.mark.parametrize(
    "damage",
    [lambda kept: b"7", lambda kept: kept[:90], lambda kept: kept.replace(b"* 2", b"* 9")],
    ids=["another shape", "cut", "altered"],
)
def test_calc_does_without_a_damaged_cache(run, write, damage):
    folder = write({"game.yml": ADDING % "more.yml", "more.yml": "numbers: {arm: 3}"})
    run("calc", folder, "c")
    [kept] = Path(os.environ["XDG_CACHE_HOME"], "rulewright").iterdir()
    kept.write_bytes(damage(kept.read_bytes()))
    assert run("calc", folder, "c") == (0, "Reach 6\n")


def test_calc_notices_that_a_file_has_become_private(run, write, monkeypatch):
    files = {"docs/g/game.yml": ADDING % "'d/*.yml'", "docs/g/d/gm.yml": "numbers: {arm: 3}"}
    monkeypatch.chdir(write(files | {"docs/_old/g/game.yml": "title: Old"}))
    assert run("calc", "g", "c") == (0, "Reach 6\n")
    write({"mkdocs.yml": "exclude_docs: gm.yml"})
    status, printed = run("calc", "g", "c")
    assert (status, "'d/gm.yml' is left out by `exclude_docs`" in printed) == (1, True)


@pytest.mark.parametrize(
    ("platform", "name", "hint"),
    [
        ("linux", "My Game", "cd 'My Game'"),
        ("win32", "My Game", 'cd "My Game"'),
        ("win32", "games\\mine", "cd games\\mine"),
    ],
)
def test_new_quotes_its_folder_for_the_shell(run, tmp_path, monkeypatch, platform, name, hint):
    monkeypatch.chdir(tmp_path)
    pretend = f"""
        import sys, types, rulewright.cli.new as new
        new.sys = types.SimpleNamespace(platform={platform!r})
    """
    assert f"\n  {hint}\n" in run("new", name, before=pretend)[1]


def test_the_starters_workflow_uses_no_action_that_runs_on_node_20(run, tmp_path):
    first_on_node_24 = {
        "checkout": 5,
        "setup-python": 6,
        "configure-pages": 6,
        "upload-pages-artifact": 5,
        "deploy-pages": 5,
    }
    run("new", tmp_path)
    workflow = (tmp_path / ".github/workflows/pages.yml").read_text(encoding="utf-8")
    used = dict(re.findall(r"uses: actions/(\S+)@v(\d+)", workflow))
    assert used.keys() == first_on_node_24.keys()
    assert [name for name in used if int(used[name]) < first_on_node_24[name]] == []
