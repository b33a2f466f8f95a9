"""Reports a line of `exclude_docs` or `draft_docs` that misses the file which it was meant for.

A line that matches nothing is no mistake by itself, as a private file is often kept out of Git and
so is missing where the site is built.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path, PurePosixPath

from rulewright.patterns import Patterns
from rulewright.problems import Place, Problems
from rulewright.project import Project
from rulewright.reading.files import read_text, tidy

# How alike two names must be: about one letter in five added, dropped or changed.
_NEAR = 0.8


def check_patterns(
    project: Project, files: Sequence[Path], public: Sequence[Path], problems: Problems
) -> None:
    """`files` holds all of the author's files, and `public` those that are not private."""
    settings = {"exclude_docs": project.excluded, "draft_docs": project.drafted}
    if not any(patterns.lines for patterns in settings.values()):
        return
    names = [project.name_of(file) for file in files]
    exposed = [tidy(project.name_of(file)) for file in public]
    for setting, patterns in settings.items():
        for line in patterns.lines:
            if line.startswith(("#", "!")) or any(map(Patterns([line]).match, names)):
                continue
            missed = f"'{line}' in `{setting}` matches no file"
            if name := _meant_by(line, project.docs.name, exposed):
                problems.error(
                    _place_of(line, setting, project),
                    f"{missed}, so '{name}' would be published. Write `{setting}: |`, and under "
                    f"it one name on each line, spelt as in '{name}'.",
                )
            elif name := _spelt_like(line, exposed):
                problems.warn(
                    _place_of(line, setting, project), f"{missed}. Did you mean '{name}'?"
                )


def _meant_by(line: str, docs: str, names: Sequence[str]) -> str | None:
    """A file that the line would match but for its capitals, slashes, start or punctuation."""
    typed = line.partition(" #")[0].replace("\\", "/").casefold()
    for word in [typed, *re.split(r"[\s,;]+", typed)]:
        path = word.removeprefix("- ").strip(" \"'").removeprefix("./").lstrip("/")
        path = path.removeprefix(f"{docs.casefold()}/")
        anywhere = Patterns([f"**/{path}"])
        with suppress(ValueError):  # A part of a line need not be a pattern.
            if found := path and next((n for n in names if anywhere.match(n.casefold())), None):
                return found
    return None


def _spelt_like(line: str, names: Sequence[str]) -> str | None:
    parts = {part for name in names for part in name.split("/")}
    typed = PurePosixPath(line).name
    # A file of the very same name, in another folder, is another file.
    return next(iter(get_close_matches(typed, parts - {typed}, n=1, cutoff=_NEAR)), None)


def _place_of(line: str, setting: str, project: Project) -> Place:
    """YAML gives the line of the setting, and its text is searched from there."""
    file, first = project.place(setting)
    rest = read_text(file).split("\n")[first - 1 :]
    below = next((n for n, written in enumerate(rest) if line.split()[0] in written), 0)
    return Place(file, first + below)
