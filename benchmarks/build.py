"""Times the site's build beside Material for MkDocs, its growth, and an edit's way to the browser.

python -m benchmarks.build CORPUS_FOLDER
"""

import compileall
import json
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.request import urlopen

import yaml
from playwright.sync_api import sync_playwright

from benchmarks.corpus import convert_srd
from tests.chromium import launch_options

ROOT = Path(__file__).parents[1]
RUNS = 7
EDITS = 5

MKDOCS = [sys.executable, "-m", "mkdocs", "build", "--quiet"]
RULEWRIGHT = [
    sys.executable,
    "-c",
    "import sys, rulewright.cli; sys.exit(rulewright.cli.main())",
]
BUILD = [*RULEWRIGHT, "build"]

# A process starts with its parent's peak memory, so each build gets a small parent.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""

# What an author would write for mkdocs-macros-plugin, over the same data and the same templates.
PEER_MACROS = """
import json
from pathlib import Path
from jinja2 import Environment

def paragraphs(value):
    if isinstance(value, list):
        return "\\n\\n".join(map(paragraphs, value)).replace("|\\n\\n|", "|\\n|")
    return f"**{value['name']}.** {value['text']}" if isinstance(value, dict) else value

data = Path(__file__).parent / "data"
jinja = Environment()
jinja.filters |= {"markdown": paragraphs, "signed": "{:+}".format}
kinds = ("spell", "monster")
templates = {kind: jinja.from_string((data / f"{kind}.md").read_text("utf-8")) for kind in kinds}
entries = {kind: json.loads((data / f"{kind}s.json").read_text("utf-8")) for kind in kinds}

def entry(kind, index):
    return templates[kind].render(entries[kind][index])

def define_env(env):
    env.macro(entry)
"""


class Cost(NamedTuple):
    seconds: float
    memory: float
    size: float


def material_project(srd, folder, tuned):
    """Tuned, its pages are made beforehand, and its navigation is pruned and grouped by letter."""
    game, docs = srd / "docs" / "srd", folder / "docs"
    shutil.copytree(game, folder / "data")
    (folder / "main.py").write_text(PEER_MACROS)
    macros = {"__file__": folder / "main.py"}
    exec(PEER_MACROS, macros)
    conditions = yaml.safe_load((game / "game.yml").read_text("utf-8"))["conditions"]
    pages = {
        "index.md": "# Fifth Edition SRD",
        "glossary.md": "".join(f"## {id}\n\n{each['text']}\n\n" for id, each in conditions.items()),
    }
    for file in game.glob("*/*.md"):
        pages[file.relative_to(game)] = file.read_text("utf-8").replace("{{ contents() }}", "")
    for kind, entries in macros["entries"].items():
        for index, entry in enumerate(entries):
            text = macros["entry"](kind, index) if tuned else f"{{{{ entry({kind!r}, {index}) }}}}"
            group = entry["name"][0] * tuned
            pages[Path(f"{kind}s", group, f"{index}.md")] = f"# {entry['name']}\n\n{text}"
    for name, text in pages.items():
        (docs / name).parent.mkdir(parents=True, exist_ok=True)
        (docs / name).write_text(text, "utf-8")
    settings = {
        "site_name": "SRD",
        "theme": {"name": "material", "features": ["navigation.prune"] * tuned},
        "plugins": ["search"] if tuned else ["search", "macros"],
    }
    (folder / "mkdocs.yml").write_text(json.dumps(settings))
    return folder


def build_cost(command, project):
    """The CPU seconds and peak megabytes of a first build, and the megabytes that it wrote."""
    for made in ("site", ".cache"):
        shutil.rmtree(project / made, ignore_errors=True)
    measured = subprocess.check_output([sys.executable, "-c", MEASURE, *command], cwd=project)
    seconds, kilobytes = map(float, measured.split())
    files = [file for file in (project / "site").rglob("*") if file.is_file()]
    size = sum(file.stat().st_size for file in files if "pyodide-" not in file.parent.name)
    return Cost(seconds, kilobytes / 1000, size / 10**6)


def compare_builds(corpus, scratch):
    # The peers were compiled when they were installed, as Rulewright is from a wheel.
    for package in ("rules_core", "macros", "rulewright"):
        compileall.compile_dir(ROOT / package, quiet=1)
    srd = convert_srd(corpus, scratch / "srd")
    larger = convert_srd(corpus, scratch / "larger", copies=10)
    for project in (srd, larger):
        # The peers make no PDFs, so they are left out here too.
        with (project / "docs" / "srd" / "game.yml").open("a") as settings:
            settings.write("print: {pdfs: []}\n")
    builds = {
        "Rulewright": (BUILD, srd),
        "Material with the macros plugin": (
            MKDOCS,
            material_project(srd, scratch / "usual", False),
        ),
        "Material tuned by hand": (MKDOCS, material_project(srd, scratch / "tuned", True)),
    }
    runs = [{name: build_cost(*build) for name, build in builds.items()} for _ in range(RUNS)]
    costs = {name: min(run[name] for run in runs) for name in builds}
    costs["Rulewright, ten times the entries"] = build_cost(BUILD, larger)
    ours = costs["Rulewright"]
    print("| Building the SRD | CPU seconds | Ratio | Peak memory | Ratio | Site |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, (seconds, memory, size) in costs.items():
        print(
            f"| {name} | {seconds:.1f} | {seconds / ours.seconds:.2f}× | {memory:.0f} MB "
            f"| {memory / ours.memory:.2f}× | {size:.0f} MB |"
        )


@contextmanager
def serving(project):
    """Gives the address at which `rulewright serve` shows the project."""
    command = [*RULEWRIGHT, "serve", "--address", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=project, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(line for line in server.stderr if "Serving on" in line).split()[-1]
        finally:
            server.terminate()


def time_rebuilds(srd):
    """From saving a file of the SRD to being served the change, beside a whole build."""
    whole = min(_seconds_to_build(srd) for _ in range(RUNS))
    edits = {
        "A paragraph": ("combat/cover.md", "\n\n", "combat/cover/"),
        "A heading of a long page": ("adventuring/traps.md", "\n## ", "adventuring/traps/"),
        "A spell's text": ("spells.json", '"A bright streak ', "spells/fireball/"),
        "A monster's text": ("monsters.json", '"The aboleth can ', "monsters/aboleth/"),
        "A condition's text": ("game.yml", "- A poisoned ", "glossary/"),
        "A spell's name": ("spells.json", '"name": "', "spells/"),
        "The spells' template": ("spell.md", "**Range** ", "spells/fireball/"),
    }
    print(f"\n| Editing the SRD | Median seconds | Share of a {whole:.2f} s build |\n|---|--:|--:|")
    with serving(srd) as origin:
        for name, (file, before, path) in edits.items():
            seconds = median(_rebuilds(srd / "docs" / "srd" / file, before, f"{origin}srd/{path}"))
            print(f"| {name} | {seconds:.3f} | 1/{whole / seconds:.0f} |")


def _seconds_to_build(project):
    shutil.rmtree(project / "site", ignore_errors=True)
    start = time.perf_counter()
    subprocess.run(BUILD, cwd=project, check=True, capture_output=True)
    return time.perf_counter() - start


def _rebuilds(file, before, address):
    text = file.read_text("utf-8")
    for number in range(EDITS):
        time.sleep(0.5)
        start = time.perf_counter()
        file.write_text(text.replace(before, f"{before}Edit{number} ", 1), "utf-8")
        with urlopen(address) as reply:
            assert f"Edit{number}".encode() in reply.read(), address
        yield time.perf_counter() - start


def time_edits(scratch):
    """From saving a file of this repository's site to seeing the change in Chromium."""
    project = scratch / "own"
    shutil.copytree(ROOT / "docs", project / "docs")
    shutil.copy(ROOT / "mkdocs.yml", project)
    edits = {
        "A page of Tharsis": ("tharsis/checks.md", "\n## ", "tharsis/checks/"),
        "Tharsis's data": ("tharsis/data/conditions.yml", "    name: ", "tharsis/glossary/"),
        "A page of One Hero": ("one-hero/rolling.md", "\n# ", "one-hero/rolling/"),
        "One Hero's data": ("one-hero/game.yml", "\ntitle: ", "one-hero/"),
    }
    print("\n| From an edit to the browser | Median seconds | Slowest |\n|---|--:|--:|")
    with serving(project) as origin, sync_playwright() as playwright:
        tab = playwright.chromium.launch(**launch_options()).new_page()
        for name, (file, before, path) in edits.items():
            tab.goto(origin + path)
            times = list(_edit(tab, project / "docs" / file, before))
            print(f"| {name} | {median(times):.2f} | {max(times):.2f} |")


def _edit(tab, file, before):
    text = file.read_text("utf-8")
    for number in range(EDITS):
        tab.wait_for_timeout(3000)  # An author reads the page before the next edit.
        start = time.time()
        file.write_text(text.replace(before, f"{before}Edit{number} ", 1), "utf-8")
        seen = f"document.body?.textContent.includes('Edit{number}') && Date.now()"
        yield tab.wait_for_function(seen).json_value() / 1000 - start


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        compare_builds(sys.argv[1], Path(scratch))
        time_rebuilds(Path(scratch, "srd"))
        time_edits(Path(scratch))
