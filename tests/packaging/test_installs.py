import json
import os
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from tests.packaging.installs import ROOT

DIGESTS = """
import hashlib
from rulewright.runtime import core_wheel, pyodide_files
for name, file in pyodide_files().items():
    print(name, hashlib.sha256(file.read_bytes()).hexdigest())
print("core", hashlib.sha256(core_wheel()).hexdigest())
"""


def run_hook_without_node(source):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "--hooks-only"]
    env = os.environ | {"PATH": ""}
    return subprocess.run(command, cwd=source, env=env, capture_output=True, text=True)


@pytest.mark.parametrize("install", ["installed_wheel", "installed_from_git"])
def test_it_builds_a_site_without_node_beside_a_users_own_macros(install, request, tmp_path):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    (tmp_path / "macros.py").write_text("raise SystemExit('Imported the macros.py of the user')")

    request.getfixturevalue(install).run("rulewright", "build", cwd=tmp_path)

    site = tmp_path / "site"
    for game in ("tharsis", "one-hero"):
        assert json.loads((site / game / "rules.json").read_bytes())["calculators"]
        books = [PdfReader(file) for file in (site / game).rglob("*.pdf")]
        assert any(len(book.pages) > 1 for book in books)
    assert list(site.rglob("pyodide.asm.wasm"))
    assert list(site.rglob("*.woff2"))


def test_two_builds_give_the_same_runtime(installed_wheel, installed_from_git, tmp_path):
    digests = installed_wheel.run("python", "-c", DIGESTS, cwd=tmp_path)
    assert "python_stdlib.zip" in digests
    assert digests == installed_from_git.run("python", "-c", DIGESTS, cwd=tmp_path)


def test_the_wheel_holds_every_file_of_the_packages_and_nothing_else(built_source):
    files = {
        file.relative_to(built_source).as_posix()
        for package in ("rules_core", "macros", "rulewright")
        for file in (built_source / package).rglob("*")
        if file.is_file()
    }
    with ZipFile(next(built_source.glob("dist/*.whl"))) as wheel:
        assert {path for path in wheel.namelist() if ".dist-info/" not in path} == files
    assert "rulewright/fonts/print/Alegreya_400Regular.ttf" in files


def test_building_from_source_without_node_says_what_is_missing(unpack_source):
    result = run_hook_without_node(unpack_source())
    assert result.returncode == 1
    assert result.stderr.startswith("Building Rulewright from source needs Node 26")


@pytest.mark.parametrize(
    "changed",
    ["rules_core/errors.py", "build_hook/modules.txt", "rulewright/runtime/compiled/core.zip"],
)
def test_the_hook_works_again_only_after_a_change(built_source, tmp_path, changed):
    source = shutil.copytree(
        built_source, tmp_path / "source", ignore=shutil.ignore_patterns("node_modules", "dist")
    )
    assert run_hook_without_node(source).returncode == 0
    with (source / changed).open("a") as file:
        file.write("\n")
    assert "needs Node" in run_hook_without_node(source).stderr
