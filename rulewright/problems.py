"""An author's mistakes, collected so that one run reports them all."""

import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rules_core.errors import RulesError, UnknownNameError
from rulewright.file_paths import shown_path

# The keys and indexes that lead to a value in a file's data, such as ("tables", "loot", "rows", 0).
type Keys = tuple[str | int, ...]


class Place(NamedTuple):
    """A line of a file, counted from 1."""

    file: Path
    line: int = 1

    def __str__(self) -> str:
        return f"{shown_path(self.file)}:{self.line}"


class LeftOut(NamedTuple):
    """An entry of game.yml that has been reported as faulty, and is missing from the game."""

    section: str
    id: str


@dataclass(frozen=True, eq=False)
class Problem:
    """One mistake, and where it is. Two problems that state the same facts are equal."""

    place: Place
    # A sentence, or an error whose facts are kept until `message` words them.
    cause: str | RulesError
    # A wrong rule stops the build. A blemish in prose is only a warning.
    warning: bool = False

    @property
    def message(self) -> str:
        return str(self.cause)

    @property
    def kind(self) -> str | None:
        """What was sought, such as "table", if the mistake is an unknown name."""
        return self.cause.kind if isinstance(self.cause, UnknownNameError) else None

    @property
    def subject(self) -> str | None:
        """The name that was sought, if the mistake is an unknown name."""
        return self.cause.subject if isinstance(self.cause, UnknownNameError) else None

    def follows_from(self, left_out: frozenset[LeftOut]) -> bool:
        """Whether this is only a failed look-up of one of the entries `left_out`."""
        cause = self.cause
        return isinstance(cause, UnknownNameError) and any(
            LeftOut(section, cause.subject) in left_out for section in cause.sections
        )

    def __str__(self) -> str:
        label = "warning: " if self.warning else ""
        return f"{self.place}: {label}{self.message}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Problem) and self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash(self._facts())

    def _facts(self) -> Hashable:
        # Wording an unknown name searches for the nearest one, which is too slow for a hash.
        if isinstance(self.cause, UnknownNameError):
            return self.place, self.warning, self.cause.prefix, self.cause.args
        return self.place, self.warning, self.message


class AuthorError(RulesError):
    """The problems that stop a game from loading or building."""

    def __init__(self, *problems: Problem):
        super().__init__("")
        self.problems = problems
        # `copy` and `pickle` make an exception again by calling its class with `args`.
        self.args = problems

    def _wording(self) -> str:
        return "\n".join(map(str, self.problems))


class Problems:
    """The problems found so far. Each is kept once, however often it is reported."""

    def __init__(self) -> None:
        # Each problem, and how often it was reported.
        self._found: Counter[Problem] = Counter()
        # Each failed look-up of an entry that was left out, likewise.
        self._follow_ons: Counter[Problem] = Counter()
        self._left_out: frozenset[LeftOut] = frozenset()

    def __iter__(self) -> Iterator[Problem]:
        """The problems in order of file and line."""
        return iter(sorted(self._found, key=lambda each: (each.place, each.message, each.warning)))

    def knowing(self, left_out: Iterable[LeftOut]) -> Problems:
        """These same problems, for work on one game, whose entries `left_out` were reported.

        What is added to the result is added here too, except a failed look-up of one of those
        entries, which is no new mistake.
        """
        view = Problems()
        view._found, view._follow_ons = self._found, self._follow_ons
        view._left_out = frozenset(left_out)
        return view

    def add(self, *problems: Problem) -> None:
        for problem in problems:
            is_follow_on = problem.follows_from(self._left_out)
            (self._follow_ons if is_follow_on else self._found)[problem] += 1

    def error(self, place: Place, cause: str | RulesError) -> None:
        self.add(Problem(place, cause))

    def warn(self, place: Place, cause: str | RulesError) -> None:
        self.add(Problem(place, cause, warning=True))

    @contextmanager
    def at(self, place: Place) -> Iterator[None]:
        """Record a refusal from the block as a problem at `place`, and carry on after it.

        The problems of an AuthorError keep their own places.
        """
        try:
            yield
        except AuthorError as error:
            self.add(*error.problems)
        except RulesError as error:
            self.error(place, error)

    @property
    def reports(self) -> int:
        """How many times anything was reported, repeats and follow-ons included.

        Work that leaves this as it was met no mistake at all.
        """
        return self._found.total() + self._follow_ons.total()

    @property
    def errors(self) -> int:
        """How many of the problems are more than warnings."""
        return sum(not problem.warning for problem in self._found)

    def fatal(self, strict: bool = False) -> bool:
        """Whether there is an error, or if `strict`, any problem at all."""
        return bool(self._found if strict else self.errors)

    def raise_if_fatal(self, strict: bool = False) -> None:
        """Raise an AuthorError with every problem, warnings too, if they are `fatal`."""
        if self.fatal(strict):
            raise AuthorError(*self)


def report(problems: Problems, strict: bool = False) -> None:
    """Print the warnings to standard error, or raise AuthorError if the problems are fatal."""
    problems.raise_if_fatal(strict)
    for problem in problems:
        print(problem, file=sys.stderr)
