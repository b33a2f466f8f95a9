"""A project: one folder of pages, some of whose subfolders are games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from rulewright.patterns import Patterns
from rulewright.problems import Place

GAME_FILE = "game.yml"
CONFIG_FILE = "mkdocs.yml"
# MkDocs looks for either.
CONFIG_FILES = (CONFIG_FILE, "mkdocs.yaml")
# Marks a folder of output, and lists the files that we wrote there.
OUTPUT_MARK = ".rulewright"
# The same for a folder that our files share with the author's, which may be pages.
SHARED_OUTPUT_MARK = ".rulewright-shared"


class NavItem(NamedTuple):
    """A line of `nav`: a page, a link to elsewhere, or a section's heading."""

    # None where a page keeps its own title.
    title: str | None
    # A file's path from the pages' folder, or a web address. A section has none.
    target: str | None
    # How many sections it is inside.
    depth: int
    place: Place

    @property
    def is_external(self) -> bool:
        return self.target is not None and (":" in self.target or self.target.startswith("/"))


class Script(NamedTuple):
    """An item of `extra_javascript`."""

    path: str
    # The attributes of its tag, other than `src`.
    attributes: Mapping[str, str | bool]


@dataclass
class ThemeSettings:
    """What mkdocs.yml says about the frame around the pages."""

    # Pictures, by their paths from the pages' folder.
    logo: str | None = None
    favicon: str | None = None
    # The author's own templates and files.
    custom_folder: Path | None = None
    # A tag in its standard spelling. It is also that of each game which gives none.
    language: str = "en"
    features: Sequence[str] = ()
    stylesheets: Sequence[str] = ()
    scripts: Sequence[Script] = ()
    description: str = ""
    author: str = ""
    # HTML, as in MkDocs.
    copyright: str = ""
    repository_name: str = ""
    repository_address: str = ""
    # The whole of mkdocs.yml, which templates read as `config`.
    config: Mapping[str, Any] = field(default_factory=dict)


@dataclass
class Project:
    """A project's folders and settings. Each default is what a project with no mkdocs.yml has."""

    root: Path
    docs: Path
    # Where `build` writes, from `root`.
    site_folder: Path = Path("site")
    title: str = ""
    # Where the site is published, ending in a slash.
    site_url: str | None = None
    # Whether a link to a page names a folder, as in `rules/`, or a file, as in `rules.html`.
    links_to_folders: bool = True
    strict: bool = False
    nav: Sequence[NavItem] = ()
    theme: ThemeSettings = field(default_factory=ThemeSettings)
    # What `exclude_docs` and `draft_docs` list.
    excluded: Patterns = field(default_factory=Patterns)
    drafted: Patterns = field(default_factory=Patterns)
    # Python-Markdown extensions, each with its settings.
    markdown_extensions: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # Where the preview is served, and what it watches besides the pages' folder.
    preview_address: str = "127.0.0.1:8000"
    watched: Sequence[Path] = ()
    # Gives the line of a setting from its keys, as in `place("theme", "logo")`.
    place: Callable[..., Place] = lambda *keys: Place(Path(CONFIG_FILE))

    @property
    def extra_files(self) -> list[str]:
        """The stylesheets and scripts that every page loads, by their paths in the site."""
        return [*self.theme.stylesheets, *(script.path for script in self.theme.scripts)]

    @property
    def cache(self) -> Path:
        return self.root / ".cache" / "rulewright"

    def name_of(self, file: Path) -> str:
        return file.relative_to(self.docs).as_posix()


def config_file_in(root: Path) -> Path | None:
    """A project's settings, if it has any."""
    return next((root / name for name in CONFIG_FILES if (root / name).is_file()), None)
