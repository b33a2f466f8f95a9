"""Puts what comes from npm (Pyodide, the fonts, Idiomorph and the stemmers) into the package."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

RUNTIME = "rulewright/runtime/pyodide"
COMPILED_CORE = "rulewright/runtime/compiled"
WEB_FONTS = "rulewright/fonts/web"
PRINT_FONTS = "rulewright/fonts/print"
VENDOR = "rulewright/site/assets/vendor"
STEMMERS = f"{VENDOR}/stemmers"
OUTPUTS = (RUNTIME, COMPILED_CORE, WEB_FONTS, PRINT_FONTS, VENDOR, STEMMERS)
SCRATCH = ".cache/build_hook"

# Some web servers do not know that .mjs is JavaScript, and browsers then refuse to run it.
PYODIDE_FILES = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
WEB_STYLES = {"alegreya": ["normal"], "source-sans-3": ["normal", "italic"]}
PRINT_WEIGHTS = ("400Regular", "600SemiBold", "700Bold")
# Each stemmer is published under its language's code. These files of Orama's have other names.
STEMMER_CODES = {
    "am": ["hy"],
    "dk": ["da"],
    "gr": ["el"],
    "ie": ["ga"],
    "in": ["hi"],
    "no": ["no", "nb", "nn"],
    "np": ["ne"],
    "rs": ["sr"],
    "se": ["sv"],
    "sk": ["sa"],
}


class RuntimeHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        stamp = root / SCRATCH / "fingerprint"
        if not stamp.exists() or stamp.read_text() != fingerprint(root):
            install_npm_packages(root)
            precompile(root)
            for folder in OUTPUTS:
                shutil.rmtree(root / folder, ignore_errors=True)
                (root / folder).mkdir()
            copy_runtime(root)
            copy_fonts(root)
            copy_idiomorph(root)
            copy_stemmers(root)
            stamp.write_text(fingerprint(root))
        build_data["artifacts"] += [f"/{folder}" for folder in OUTPUTS]


def fingerprint(root: Path) -> str:
    """Changes with anything that the hook reads or writes."""
    files = [root / "package-lock.json", *sorted((root / "rules_core").rglob("*.py"))]
    for folder in ("build_hook", *OUTPUTS):
        files += sorted((root / folder).glob("*.*"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise SystemExit(
            f"Building Rulewright from source needs Node 26 or later, but {name} is not on PATH. "
            "Install Node from https://nodejs.org, or install a Rulewright wheel, which needs none."
        )
    return path


def install_npm_packages(root: Path) -> None:
    # `npm ci` empties node_modules, which would take a developer's linters away.
    npm = program("npm")
    if subprocess.run([npm, "ls", "--omit=dev"], cwd=root, capture_output=True).returncode:
        subprocess.run([npm, "ci", "--omit=dev", "--ignore-scripts"], cwd=root, check=True)


def precompile(root: Path) -> None:
    (root / SCRATCH).mkdir(parents=True, exist_ok=True)
    command = [program("node"), "build_hook/in_pyodide.mjs", "build_hook/precompile.py", SCRATCH]
    subprocess.run(command, cwd=root, check=True)


def copy_runtime(root: Path) -> None:
    stock, runtime = root / "node_modules" / "pyodide", root / RUNTIME
    for name, stock_name in PYODIDE_FILES.items():
        shutil.copyfile(stock / stock_name, runtime / name)
    shutil.move(root / SCRATCH / "python_stdlib.zip", runtime)
    shutil.move(root / SCRATCH / "core.zip", root / COMPILED_CORE)

    info = json.loads((stock / "pyodide-lock.json").read_bytes())["info"]
    sizes = {file.name: file.stat().st_size for file in runtime.iterdir()}
    manifest = {"lock": {"info": info, "packages": {}}, "sizes": sizes}
    (runtime / "manifest.json").write_text(json.dumps(manifest, sort_keys=True))


def copy_fonts(root: Path) -> None:
    for family, styles in WEB_STYLES.items():
        web = root / "node_modules" / "@fontsource-variable" / family
        for style in styles:
            for subset in ("latin", "latin-ext"):
                shutil.copy(
                    web / "files" / f"{family}-{subset}-wght-{style}.woff2", root / WEB_FONTS
                )

        static = root / "node_modules" / "@expo-google-fonts" / family
        # The web package's copy of the licence credits Google for Source Sans, which is Adobe's.
        for folder in (WEB_FONTS, PRINT_FONTS):
            shutil.copyfile(static / "LICENSE_FONT", root / folder / f"{family}-OFL.txt")
        for weight in PRINT_WEIGHTS:
            for font in static.glob(f"{weight}*/*.ttf"):
                shutil.copy(font, root / PRINT_FONTS)


def copy_idiomorph(root: Path) -> None:
    built = root / "node_modules" / "idiomorph" / "dist"
    shutil.copyfile(built / "idiomorph.esm.js", root / VENDOR / "idiomorph.js")
    shutil.copyfile(built / "idiomorph.d.ts", root / VENDOR / "idiomorph.d.ts")
    shutil.copyfile(built.parent / "LICENSE", root / VENDOR / "LICENSE-Idiomorph.txt")


def copy_stemmers(root: Path) -> None:
    package = root / "node_modules" / "@orama" / "stemmers"
    for file in (package / "dist").glob("??.js"):
        for code in STEMMER_CODES.get(file.stem, [file.stem]):
            shutil.copyfile(file, root / STEMMERS / f"{code}.js")
    shutil.copyfile(package / "LICENSE.md", root / VENDOR / "LICENSE-Orama-stemmers.txt")
