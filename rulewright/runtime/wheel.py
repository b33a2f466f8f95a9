"""Packs rules_core as the wheel that the browser downloads, as bytecode wherever that is safe."""

import hashlib
import importlib.util
import io
import os
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from platformdirs import user_cache_path

import rules_core
from rulewright.cache import read_sealed, write_sealed
from rulewright.digest import digest

CORE = Path(rules_core.__file__).parent
COMPILED_AT_INSTALL = Path(__file__).parent / "compiled" / "core.zip"

# The bytecode that the build hook makes: no timestamp, no docstrings, no column numbers.
COMPILER_SETTINGS = {
    "SOURCE_DATE_EPOCH": "1000000000",  # Any date that a zip file can hold.
    "PYTHONOPTIMIZE": "2",
    "PYTHONNODEBUGRANGES": "1",
}

Files = dict[str, bytes]


def core_wheel() -> bytes:
    """The installed rules_core as it is now. The same source gives the same bytes.

    The `precompile` extra compiles every module. Without it, a module that has been edited since
    it was installed goes as source, which is slower to start.
    """
    sources = core_sources()
    installed = unpack(COMPILED_AT_INSTALL.read_bytes())
    if can_compile_like(installed["rules_core/__init__.pyc"]):
        return pack(py_compile(pack(sources)))
    modules = {}
    for path, source in sources.items():
        if installed.get(path) == source:
            modules[f"{path}c"] = installed[f"{path}c"]
        else:
            modules[path] = source
    return pack(modules)


def core_sources() -> Files:
    return {f.relative_to(CORE.parent).as_posix(): f.read_bytes() for f in CORE.rglob("*.py")}


def can_compile_like(bytecode: bytes) -> bool:
    has_extra = importlib.util.find_spec("pyodide_build") is not None
    return has_extra and bytecode.startswith(importlib.util.MAGIC_NUMBER)


def py_compile(wheel: bytes) -> Files:
    """A wheel's modules as pyodide-build compiles them. It is slow to start, so they are kept."""
    key = hashlib.sha256(wheel + importlib.util.MAGIC_NUMBER).hexdigest()
    kept = user_cache_path("rulewright") / f"core-{key}"
    compiled = read_sealed(kept, key)
    if compiled is None:
        with TemporaryDirectory() as folder:
            source = Path(folder, "rules_core-0-py3-none-any.whl")
            source.write_bytes(wheel)
            command = [sys.executable, "-m", "pyodide_cli", "py-compile", "--silent", source.name]
            subprocess.run(command, cwd=folder, env=os.environ | COMPILER_SETTINGS, check=True)
            [made] = Path(folder).glob("*.whl")
            compiled = made.read_bytes()
        with suppress(OSError):  # Then it is compiled again next time, which is only slower.
            write_sealed(kept, compiled, key)
    return {path: content for path, content in unpack(compiled).items() if path.endswith(".pyc")}


def unpack(zipped: bytes) -> Files:
    with ZipFile(io.BytesIO(zipped)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def pack(modules: Files) -> bytes:
    release = version("rulewright")
    info = f"rules_core-{release}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: rules-core\nVersion: {release}\n"
    files = dict(sorted(modules.items())) | {
        f"{info}/METADATA": metadata.encode(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    record = [record_line(path, content) for path, content in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,\n"]).encode()

    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as wheel:
        for path, content in files.items():
            # A bare ZipInfo carries a fixed date, not today's.
            wheel.writestr(ZipInfo(path), content, ZIP_DEFLATED)
    return buffer.getvalue()


def record_line(path: str, content: bytes) -> str:
    return f"{path},sha256={digest(content)},{len(content)}"
