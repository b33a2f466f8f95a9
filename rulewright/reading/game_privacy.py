"""Finds what is private for a game that is read by itself, as `calc` and `load_game` read one.

The project around it may be a stranger's, so no code that its mkdocs.yml names is run.
"""

from collections.abc import Callable
from pathlib import Path

from rules_core import RulesError
from rulewright.file_paths import real_path
from rulewright.patterns import Patterns
from rulewright.privacy import Privacy
from rulewright.problems import Problems
from rulewright.project import config_file_in
from rulewright.reading.files import read_text

# Most projects leave nothing out, and are spared importing a YAML parser.
lazy from rulewright.reading.settings_file import read_settings_file

_KEYS = ("exclude_docs", "draft_docs", "INHERIT")


def privacy_around(folder: Path) -> Privacy:
    """The privacy of a game's folder, with the settings of the project that it is in, if any."""
    for place in dict.fromkeys([folder.absolute(), real_path(folder)]):
        for root in place.parents:
            file = config_file_in(root)
            if file is None or not any(key in read_text(file) for key in _KEYS):
                continue
            settings = read_settings_file(file, Problems(), may_run_code=False)[0].data
            docs = real_path(root / str(settings.get("docs_dir") or "docs"))
            if real_path(folder).is_relative_to(docs):
                within = real_path(folder).relative_to(docs)
                excluded, drafted = settings.get("exclude_docs"), settings.get("draft_docs")
                return Privacy(folder, _matcher(excluded, within), _matcher(drafted, within))
    return Privacy(folder)


def _matcher(patterns: object, within: Path) -> Callable[[str], bool]:
    """Matches names that start from the game's folder, which is at `within` among the pages."""
    if not isinstance(patterns, str | None):
        raise RulesError("In mkdocs.yml, write `exclude_docs` and `draft_docs` as lines of text.")
    listed = Patterns((patterns or "").splitlines())
    listed.require_readable()
    return lambda name: listed.match((within / name).as_posix())
