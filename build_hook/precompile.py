"""Compiles the listed standard library and rules_core into a folder. Runs in Pyodide."""

import ast
import importlib.util
import marshal
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

HERE = Path(__file__).parent
STOCK_LIBRARY = f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip"
UNCHECKED_HASH = (1).to_bytes(4, "little")


def bytecode(source: bytes, path: str, tree: ast.Module | None = None) -> bytes:
    """A .pyc file that holds no time and no docstring. `tree` is compiled instead, if given."""
    code = compile(tree or source, path, "exec", dont_inherit=True, optimize=2)
    header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source)
    return header + marshal.dumps(code)


def without_signature_types(source: bytes) -> ast.Module:
    """A module whose functions have no annotations, which make up an eighth of the core's download.

    Those of classes stay, as named tuples and models are made from them.
    """
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def listed_paths(stock: ZipFile) -> list[str]:
    lines = (HERE / "modules.txt").read_text(encoding="utf-8").splitlines()
    sources = [path for path in stock.namelist() if path.endswith(".py")]
    paths = []
    for name in (line for line in lines if line and not line.startswith("#")):
        stem = name.removesuffix(".*").replace(".", "/")
        found = [
            path
            for path in sources
            if path in (f"{stem}.py", f"{stem}/__init__.py")
            or (name.endswith(".*") and path.startswith(f"{stem}/"))
        ]
        if not found:
            raise LookupError(f"modules.txt lists {name}, which Pyodide's library does not have.")
        paths += found
    return sorted(paths)


def cut_library(target: Path) -> None:
    with ZipFile(STOCK_LIBRARY) as stock, ZipFile(target, "w") as cut:
        sources = {path: stock.read(path) for path in listed_paths(stock)}
        sources["sitecustomize.py"] = (HERE / "sitecustomize.py").read_bytes()
        for path, source in sources.items():
            cut.writestr(ZipInfo(f"{path}c"), bytecode(source, path), ZIP_DEFLATED)


def compile_core(target: Path) -> None:
    """Keeps each source beside its bytecode, so that a later edit to it can be noticed."""
    with ZipFile(target, "w") as core:
        for file in sorted(Path("rules_core").rglob("*.py")):
            source = file.read_bytes()
            compiled = bytecode(source, str(file), without_signature_types(source))
            core.writestr(ZipInfo(str(file)), source, ZIP_DEFLATED)
            core.writestr(ZipInfo(f"{file}c"), compiled, ZIP_DEFLATED)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    cut_library(folder / "python_stdlib.zip")
    compile_core(folder / "core.zip")
