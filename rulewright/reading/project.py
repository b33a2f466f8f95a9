"""Reads a project's settings from its mkdocs.yml, or does without one."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from rules_core import RulesError
from rulewright.file_paths import is_utf8
from rulewright.languages import ENGLISH, language_tag
from rulewright.patterns import Patterns
from rulewright.problems import Keys, Problems
from rulewright.project import (
    CONFIG_FILE,
    GAME_FILE,
    NavItem,
    Project,
    Script,
    ThemeSettings,
    config_file_in,
)
from rulewright.reading.idle_settings import check_plugins, check_settings
from rulewright.reading.settings_file import read_settings_file
from rulewright.reading.yaml_file import MAX_DEPTH, Document
from rulewright.translations import has_own_translation

_WANTED = {str: "text", bool: "true or false", list: "a list", dict: "keys and values"}


def read_project(root: Path, problems: Problems) -> Project:
    """The project in the folder `root`, with or without a mkdocs.yml.

    A setting that does nothing is a warning in `problems`. Raises RulesError if there is no
    project, or if a setting can't be used.
    """
    if not is_utf8(root.resolve()):
        raise RulesError("This folder's name, or one above it, is not UTF-8 text. Rename it.")
    if file := config_file_in(root):
        return read_project_file(file, problems, runs_plugins=False)
    docs = root if (root / GAME_FILE).is_file() else root / "docs"
    if not docs.is_dir():
        raise RulesError(
            f"There is no {CONFIG_FILE}, {GAME_FILE} or docs folder here. "
            "Run this in your project's folder, or start one with `rulewright new`."
        )
    return Project(root.resolve(), docs.resolve())


def read_project_file(file: Path, problems: Problems, *, runs_plugins: bool = True) -> Project:
    """As `read_project`, from a settings file of any name. Only MkDocs `runs_plugins`."""
    settings, files = read_settings_file(file, problems, may_run_code=True)
    reader = _Reader(settings, file.absolute().parent, problems)
    project = reader.project(files)
    check_settings(settings, problems)
    if not runs_plugins:
        check_plugins(settings, reader.named("plugins"), problems)
    problems.raise_if_fatal()
    return project


class _Reader:
    """Takes each setting as the type that it must be. A wrong one is reported, and left out."""

    def __init__(self, settings: Document, root: Path, problems: Problems):
        self._settings = settings
        self._root = root
        self._problems = problems
        if isinstance(settings.data.get("theme"), str):
            settings.data["theme"] = {"name": settings.data["theme"]}
        self._docs = self._folder("docs_dir", default="docs")

    def project(self, settings_files: list[Path]) -> Project:
        theme, address = self._theme(), self._web_address("site_url")
        watched = [self._root / name for name in self._texts("watch")]
        return Project(
            root=self._root,
            docs=self._docs,
            site_folder=Path(self._get("site", "site_dir")),
            title=self._get("", "site_name"),
            site_url=f"{address.rstrip('/')}/" if address else None,
            links_to_folders=self._get(True, "use_directory_urls"),
            strict=self._get(False, "strict"),
            nav=list(self._nav(self._settings.data.get("nav") or [], ("nav",), 0)),
            theme=theme,
            excluded=self._patterns("exclude_docs"),
            drafted=self._patterns("draft_docs"),
            markdown_extensions=self._extensions(),
            preview_address=self._get(Project.preview_address, "dev_addr"),
            watched=[*settings_files, *watched, *filter(None, [theme.custom_folder])],
            place=self._settings.place,
        )

    def named(self, key: str) -> dict[str, Keys]:
        """The plugins or extensions under `key`, each with the keys that lead to its options."""
        listed = self._settings.data.get(key) or []
        if isinstance(listed, dict):
            return {str(name): (key, name) for name in listed}
        found: dict[str, Keys] = {}
        for index, item in enumerate(self._list(key)):
            if isinstance(item, str) or (isinstance(item, dict) and len(item) == 1):
                name = item if isinstance(item, str) else next(iter(item))
                found[str(name)] = (key, index, name)
            else:
                self._error((key, index), "Write a name, and indent any options under it.")
        return found

    def _theme(self) -> ThemeSettings:
        if self._get("", "theme", "name") != "material":
            problem = "Rulewright needs the Material theme. Write `theme: material`."
            self._problems.error(self._settings.place("theme"), problem)
        has_custom = self._get("", "theme", "custom_dir")
        custom_folder = self._folder("theme", "custom_dir") if has_custom else None
        repository = self._web_address("repo_url")
        return ThemeSettings(
            logo=self._get("", "theme", "logo") or None,
            favicon=self._get("", "theme", "favicon") or None,
            custom_folder=custom_folder,
            language=self._language(custom_folder),
            features=self._texts("theme", "features"),
            stylesheets=self._texts("extra_css"),
            scripts=list(self._scripts()),
            description=self._get("", "site_description"),
            author=self._get("", "site_author"),
            copyright=self._get("", "copyright"),
            repository_name=self._get("", "repo_name") or urlsplit(repository).netloc,
            repository_address=repository,
            config=self._settings.data | {"extra": self._get({}, "extra")},
        )

    def _language(self, custom_folder: Path | None) -> str:
        theme = self._settings.data.get("theme")
        # The YAML of MkDocs reads Norwegian's code as false.
        if isinstance(theme, dict) and theme.get("language") is False:
            theme["language"] = "no"
        typed = self._get(ENGLISH, "theme", "language")
        try:
            return language_tag(typed)
        except RulesError as error:
            # Material lets an author write a translation, and call it anything.
            if not has_own_translation(custom_folder, typed):
                self._error(("theme", "language"), str(error))
            return ENGLISH

    def _scripts(self) -> Iterator[Script]:
        for index, item in enumerate(self._list("extra_javascript")):
            if isinstance(item, str):
                yield Script(item, {"type": "module"} if item.endswith(".mjs") else {})
            elif isinstance(item, dict) and isinstance(item.get("path"), str):
                given = [name for name in ("type", "defer", "async") if item.get(name)]
                yield Script(item["path"], {name: item[name] for name in given})
            else:
                self._error(("extra_javascript", index), "Write a script's path.")

    def _nav(self, items: object, keys: Keys, depth: int) -> Iterator[NavItem]:
        if not isinstance(items, list | dict) or len(keys) > MAX_DEPTH:
            self._error(keys, "Write a list of pages, each as `page.md` or `Title: page.md`.")
            return
        for key, item in items.items() if isinstance(items, dict) else enumerate(items):
            title = str(key) if isinstance(items, dict) else None
            place = self._settings.place(*keys, key)
            if isinstance(item, str):
                target = item if ":" in item else unquote(item).removeprefix("./")
                yield NavItem(title, target, depth, place)
            elif title is None:
                yield from self._nav(item, (*keys, key), depth)
            elif not item:
                self._problems.warn(place, f"`nav`: '{title}' has no page after it.")
            else:
                yield NavItem(title, None, depth, place)
                yield from self._nav(item, (*keys, key), depth + 1)

    def _extensions(self) -> dict[str, dict[str, Any]]:
        extensions = {
            name: self._with_folders(self._get({}, *keys))
            for name, keys in self.named("markdown_extensions").items()
        }
        # SuperFences, which is always on, replaces it.
        extensions.pop("fenced_code", None)
        # It would copy a picture into a page without asking whether that is private.
        if extensions.pop("pymdownx.b64", None) is not None:
            problem = "`pymdownx.b64` does nothing here. Pictures are published as files."
            self._problems.warn(self._settings.place("markdown_extensions"), problem)
        return extensions

    def _with_folders(self, option: Any) -> Any:
        """An extension's option, with the real folder in each path that was tagged `!relative`."""
        if isinstance(option, dict):
            return {key: self._with_folders(value) for key, value in option.items()}
        if isinstance(option, list):
            return [self._with_folders(each) for each in option]
        if isinstance(option, str) and (found := re.match(r"\$(config|docs)_dir/(.*)", option)):
            return str((self._root if found[1] == "config" else self._docs) / found[2])
        return option

    def _patterns(self, key: str) -> Patterns:
        patterns = Patterns(line for line in self._get("", key).splitlines() if line.strip())
        try:
            patterns.require_readable()
        except RulesError as error:
            self._error((key,), str(error))
        return patterns

    def _web_address(self, key: str) -> str:
        address = self._get("", key)
        if address and not re.fullmatch(r"https?://[\w.:@-]+(/\S*)?", address):
            self._error((key,), f"'{address}' is no web address. Start it with https://.")
            return ""
        return address

    def _folder(self, *keys: str, default: str = "") -> Path:
        folder = self._root / self._get(default, *keys)
        if not folder.is_dir():
            self._error(keys, f"The path '{self._get(default, *keys)}' is not a folder.")
        return folder.resolve() if ".." in folder.parts else folder

    def _list(self, *keys: str) -> list[object]:
        return self._get([], *keys)

    def _texts(self, *keys: str) -> list[str]:
        count = len(self._list(*keys))
        return list(filter(None, (self._get("", *keys, index) for index in range(count))))

    def _get[T](self, default: T, *keys: str | int) -> T:
        """The setting at `keys`, which must be of the same type as `default`."""
        value = self._settings.data
        for key in keys:
            is_there = isinstance(value, list) and isinstance(key, int)
            value = value[key] if is_there or (isinstance(value, dict) and key in value) else None
        if isinstance(default, str) and type(value) in (int, float):
            value = str(value)
        if isinstance(value, type(default)):
            return value
        if value is not None:
            self._error(keys, f"This must be {_WANTED[type(default)]}.")
        return default

    def _error(self, keys: Keys, message: str) -> None:
        name = ".".join(key for key in keys if isinstance(key, str))
        self._problems.error(self._settings.place(*keys), f"`{name}`: {message}")
