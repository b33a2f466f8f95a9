"""Reads a project's settings from its mkdocs.yml, or does without one."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from tempfile import gettempdir

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError
from pathspec import GitIgnoreSpec

from rules_core import RulesError
from rules_core.errors import UnknownNameError
from rulewright.file_paths import is_utf8
from rulewright.patterns import Patterns
from rulewright.problems import AuthorError, Place, Problem
from rulewright.project import CONFIG_FILE, GAME_FILE, Project, config_file_in
from rulewright.reading.files import read_text

# MkDocs insists on a name. A project without one is named after its games.
_UNNAMED = "\u200b"
_PRIVACY_SETTINGS = ("exclude_docs", "draft_docs")


class _Settings(StringIO):
    def close(self) -> None:
        """MkDocs closes its settings after reading them, but reads them again to rebuild."""


def config_source(root: Path) -> str | StringIO:
    """The project's mkdocs.yml, or the settings that a folder without one stands for."""
    if not is_utf8(root.resolve()):
        raise RulesError("This folder's name, or one above it, is not UTF-8 text. Rename it.")
    if file := config_file_in(root):
        return str(file)
    docs = root if (root / GAME_FILE).is_file() else root / "docs"
    if not docs.is_dir():
        raise RulesError(
            f"There is no {CONFIG_FILE}, {GAME_FILE} or docs folder here. "
            "Run this in your project's folder, or start one with `rulewright new`."
        )
    settings = {
        "site_name": _UNNAMED,
        "docs_dir": str(docs.resolve()),
        # Never written to. It only has to be outside the pages' folder.
        "site_dir": str(Path(gettempdir(), "rulewright-site")),
        "theme": "material",
        "plugins": ["rulewright"],
    }
    return _Settings(yaml.safe_dump(settings))


def read_config(root: Path) -> MkDocsConfig:
    source, file = config_source(root), config_file_in(root) or root / CONFIG_FILE
    config = MkDocsConfig(config_file_path=source if isinstance(source, str) else "")
    try:
        config.load_file(_named(file) if isinstance(source, str) else source)
    except ConfigurationError as error:
        message = " ".join(error.message.split())
        line = int(re.findall(r"line (\d+)", f"line 1 {message}")[-1])
        raise AuthorError(Problem(Place(file, line), message)) from None
    known = list(MkDocsConfig().keys())
    problems = [
        Problem(_place(config, key), UnknownNameError("setting", key, known))
        for key in config
        if key not in known
    ]
    errors, _ = config.validate()
    problems += [
        Problem(_place(config, key), f"`{key}`: {' '.join(str(error).split())}")
        for key, error in errors
    ]
    if not errors and "rulewright" not in config.plugins:
        problem = "Add `rulewright` to the list of `plugins`."
        problems.append(Problem(_place(config, "plugins"), problem))
    if problems:
        raise AuthorError(*problems)
    return config


def _named(file: Path) -> StringIO:
    text = StringIO(read_text(file))
    text.name = str(file)  # INHERIT looks beside it.
    return text


def project_from(config: MkDocsConfig) -> Project:
    if config.theme.name != "material":
        problem = "Rulewright needs the Material theme. Write `theme: material`."
        raise AuthorError(Problem(_place(config, "theme"), problem))
    if config.config_file_path:
        _require_privacy_settings_read(Path(config.config_file_path))
    docs = Path(config.docs_dir)
    beside = docs / GAME_FILE if (docs / GAME_FILE).exists() else docs
    return Project(
        root=Path(config.config_file_path or beside).parent,
        docs=docs,
        title=config.site_name.replace(_UNNAMED, ""),
        address=config.site_url or None,
        order=list(_pages_in(config.nav)),
        logo=config.theme.get("logo"),
        theme_folders=[Path(config.theme.custom_dir)] if config.theme.custom_dir else [],
        extra_files=[*config.extra_css, *map(str, config.extra_javascript)],
        excluded=_patterns(config.exclude_docs),
        drafted=_patterns(config.draft_docs),
        markdown_extensions={
            name: config.mdx_configs.get(name, {})
            for name in config.markdown_extensions
            if name != "fenced_code"  # MkDocs adds it to every site, and SuperFences replaces it.
        },
    )


def _patterns(spec: GitIgnoreSpec | None) -> Patterns:
    return Patterns(str(each.pattern) for each in spec.patterns) if spec else Patterns()


def _require_privacy_settings_read(file: Path) -> None:
    """MkDocs passes over a misspelt setting, and the first of two that are the same."""
    seen = set()
    for number, line in enumerate(read_text(file).split("\n"), 1):
        key = line.partition(":")[0].rstrip()
        if key in _PRIVACY_SETTINGS and key in seen:
            problem = f"`{key}` is set twice, and only the last would count. Join them."
            raise AuthorError(Problem(Place(file, number), problem))
        seen.add(key)
        is_unknown = re.fullmatch(r"[\w-]+", key) and key not in _PRIVACY_SETTINGS
        if is_unknown and get_close_matches(key.lower(), _PRIVACY_SETTINGS, cutoff=0.8):
            misspelt = UnknownNameError("setting", key, _PRIVACY_SETTINGS)
            raise AuthorError(Problem(Place(file, number), misspelt))


def _place(config: MkDocsConfig, word: object) -> Place:
    """The line of mkdocs.yml that starts with a key or an item."""
    file = Path(config.config_file_path or CONFIG_FILE)
    lines = read_text(file).split("\n") if config.config_file_path else []
    starts = (line.lstrip(" -").startswith(str(word)) for line in lines)
    return Place(file, next((number for number, found in enumerate(starts, 1) if found), 1))


def _pages_in(nav: object) -> Iterator[str]:
    if isinstance(nav, str):
        yield nav
    elif isinstance(nav, list | dict):
        for item in nav.values() if isinstance(nav, dict) else nav:
            yield from _pages_in(item)
