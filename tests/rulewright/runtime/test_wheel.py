import importlib.util
import io
import marshal
import shutil
import subprocess
import sys
import time
from pathlib import Path
from zipfile import ZipFile

import pytest

from rulewright.runtime import core_wheel, wheel


@pytest.fixture
def core(tmp_path, monkeypatch):
    """A copy of rules_core as it was when it was installed, to edit."""
    shutil.unpack_archive(wheel.COMPILED_AT_INSTALL, tmp_path)
    monkeypatch.setattr(wheel, "CORE", tmp_path / "rules_core")
    (tmp_path / "cache").mkdir()
    monkeypatch.setattr(wheel, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return wheel.CORE


@pytest.fixture
def without_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyodide_build", None)


def modules():
    with ZipFile(io.BytesIO(core_wheel())) as archive:
        return {path: archive.read(path) for path in archive.namelist() if "-info/" not in path}


def test_an_untouched_core_goes_as_bytecode(core):
    assert set(modules()) == {f"{path}c" for path in wheel.core_sources()}
    assert "rules_core/dice/__init__.pyc" in modules()


def test_stale_bytecode_never_ships(core, without_extra):
    (core / "errors.py").write_text("EDITED = 1")
    (core / "added.py").write_text("ADDED = 1")
    (core / "game.py").unlink()
    shipped = modules()
    assert shipped["rules_core/errors.py"] == b"EDITED = 1"
    assert shipped["rules_core/added.py"] == b"ADDED = 1"
    assert not {"rules_core/errors.pyc", "rules_core/game.pyc", "rules_core/game.py"} & set(shipped)


def test_the_same_source_gives_the_same_bytes_on_another_day(core, tmp_path, monkeypatch):
    first = core_wheel()
    for kept in (tmp_path / "cache").iterdir():
        kept.unlink()
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert core_wheel() == first


def test_an_installer_accepts_it(tmp_path):
    file = tmp_path / f"rules_core-{wheel.version('rulewright')}-py3-none-any.whl"
    file.write_bytes(core_wheel())
    install = ["pip", "install", "--python", sys.executable, "--target", tmp_path / "to", file]
    subprocess.run([sys.executable, "-m", "uv", *install, "--no-cache"], check=True)
    assert list((tmp_path / "to/rules_core/dice").glob("__init__.py*"))


def pretend_that_pyodide_writes(magic_number, folder, monkeypatch):
    installed = wheel.unpack(wheel.COMPILED_AT_INSTALL.read_bytes())
    installed["rules_core/__init__.pyc"] = magic_number + installed["rules_core/__init__.pyc"][4:]
    (folder / "core.zip").write_bytes(wheel.pack(installed))
    monkeypatch.setattr(wheel, "COMPILED_AT_INSTALL", folder / "core.zip")


def test_the_extra_compiles_nothing_for_another_python(core, tmp_path, monkeypatch):
    pretend_that_pyodide_writes(b"\0\0\r\n", tmp_path, monkeypatch)
    (core / "errors.py").write_text("EDITED = 1")
    assert modules()["rules_core/errors.py"] == b"EDITED = 1"


def test_the_extra_compiles_each_edit_once(core, tmp_path, monkeypatch):
    pretend_that_pyodide_writes(importlib.util.MAGIC_NUMBER, tmp_path, monkeypatch)
    for value in (1, 2):
        (core / "errors.py").write_text(f"EDITED = {value}")
        names = {}
        exec(marshal.loads(modules()["rules_core/errors.pyc"][16:]), names)
        assert names["EDITED"] == value
    compiled = core_wheel()
    monkeypatch.delattr(subprocess, "run")
    assert core_wheel() == compiled


def test_a_damaged_compiled_wheel_is_compiled_again(core, tmp_path, monkeypatch):
    compiled, runs = {"rules_core/a.pyc": b"compiled"}, []

    def compiler(command, cwd, **_):
        runs.append(command)
        Path(cwd, command[-1]).write_bytes(wheel.pack(compiled))

    monkeypatch.setattr(subprocess, "run", compiler)
    assert [wheel.py_compile(b"source") for _ in range(2)] == [compiled, compiled]
    [kept] = (tmp_path / "cache").iterdir()
    kept.write_bytes(kept.read_bytes()[:100])
    assert (wheel.py_compile(b"source"), len(runs)) == (compiled, 2)
