"""The scripts, styles, fonts and Python runtime that every page shares.

Each set is served from a folder named after its contents, so a page can never meet another
build's, and an update that leaves the runtime alone does not download it again.
"""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files as package_files
from pathlib import Path
from typing import NamedTuple

import lightningcss

from rulewright.digest import digest
from rulewright.fonts import web_fonts
from rulewright.languages import language_of
from rulewright.runtime import core_wheel, pyodide_files

HERE = Path(__file__).parent
MATERIAL = Path(str(package_files("material")), "templates")
SERVICE_WORKER = "service-worker.js"
# The stylesheets are written in today's CSS, and rewritten for these browsers as a site is built.
OLDEST_BROWSERS = ["chrome 100", "firefox 115", "ios_saf 15", "safari 15"]

_STEMMERS = "vendor/stemmers/"
_ICON_SETS = MATERIAL / ".icons"
# Each icon's name in our pages, and in Material's set.
_ICONS = {
    "calculator": "calculator-variant-outline",
    "close": "close",
    "contents": "book-open-variant",
    "dice": "dice-d20-outline",
    "glossary": "format-letter-case",
    "link": "link-variant",
    "party": "account-group-outline",
    "pin": "pin-outline",
    "pinned": "pin",
    "search": "magnify",
    "theme": "circle-half-full",
    "undo": "undo",
}


class Bundle(NamedTuple):
    folder: str
    files: Mapping[str, bytes]


def _bundle(name: str, files: Mapping[str, bytes]) -> Bundle:
    contents = hashlib.sha256(
        "".join(path + digest(files[path]) for path in sorted(files)).encode()
    )
    folder = f"assets/{name}-{contents.hexdigest()[:10]}/"
    return Bundle(folder, {folder + path: content for path, content in files.items()})


@cache
def runtime_bundle() -> Bundle:
    return _bundle("pyodide", {name: file.read_bytes() for name, file in pyodide_files().items()})


@cache
def app_bundle() -> Bundle:
    assets = HERE / "assets"
    files = {
        file.relative_to(assets).as_posix(): file.read_bytes()
        for file in assets.rglob("*.*")
        if file.name != SERVICE_WORKER and not file.name.endswith(".d.ts")
    }
    files |= {f"fonts/{name}": file.read_bytes() for name, file in web_fonts().items()}
    files["style.css"] = _stylesheet().encode()
    files["rules_core.whl"] = core_wheel()
    return _bundle("rulewright", files)


def stemmer_file(language: str) -> str | None:
    """The path of the script that search needs for a language's plurals, if there is one."""
    path = f"{app_bundle().folder}{_STEMMERS}{language_of(language).code}.js"
    return path if path in app_bundle().files else None


def app_files(languages: Iterable[str]) -> dict[str, bytes]:
    """The files of `app_bundle`, less the stemmers of any other languages."""
    folder, files = app_bundle()
    needed = set(map(stemmer_file, languages))
    return {
        path: content
        for path, content in files.items()
        if path in needed or not path.startswith(folder + _STEMMERS)
    }


def _stylesheet() -> str:
    styles = [file.read_text(encoding="utf-8") for file in sorted((HERE / "styles").glob("*.css"))]
    written = "\n".join([*styles, *map(_icon_rule, _ICONS)])
    return lightningcss.process_stylesheet(written, browsers_list=OLDEST_BROWSERS)


def _icon_rule(name: str) -> str:
    file = _ICON_SETS / "material" / f"{_ICONS[name]}.svg"
    drawing = file.read_text(encoding="utf-8").strip()
    variable = f":root {{ --icon-{name}: url('data:image/svg+xml,{drawing}'); }}"
    return f"{variable}\n[data-icon={name}] {{ --icon: var(--icon-{name}); }}"


@cache
def notices() -> bytes:
    """The licences of the software and fonts that the site serves."""
    texts = {
        name: file
        for name, file in (pyodide_files() | web_fonts()).items()
        if name.endswith(".txt")
    }
    texts["Libraries inside mkdocs-material"] = HERE / "notices" / "LICENSE-Material-libraries.txt"
    # We use the first set of icons, and Material's stylesheet has a few from each.
    texts["Material Design Icons"] = _ICON_SETS / "material" / "LICENSE"
    texts["Octicons"] = _ICON_SETS / "octicons" / "LICENSE"
    texts["Font Awesome"] = _ICON_SETS / "fontawesome" / "LICENSE.txt"
    texts["Idiomorph"] = HERE / "assets" / "vendor" / "LICENSE-Idiomorph.txt"
    texts["Orama's stemmers"] = HERE / "assets" / "vendor" / "LICENSE-Orama-stemmers.txt"
    licences = {name: file.read_text(encoding="utf-8") for name, file in texts.items()}
    for name in ("rulewright", "mkdocs-material"):
        licences[name] = distribution(name).read_text("licenses/LICENSE") or ""
    return "\n\n".join(
        f"{'=' * 72}\n{name}\n{'=' * 72}\n\n{text}" for name, text in licences.items()
    ).encode()
