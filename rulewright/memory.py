"""Remembers what each step of a build made and what from, so that the next build can skip it."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, cast

from rulewright.problems import Problems


class _Kept(NamedTuple):
    inputs: object
    result: object


class Memory:
    """The results of a build's steps. A result is shared between builds, so nothing may change it.

    With `keeps=False` nothing is kept, which saves space when there will be no second build.
    """

    def __init__(self, *, keeps: bool = True):
        self._keeps = keeps
        self._kept: dict[Hashable, _Kept] = {}
        self._wanted: set[Hashable] = set()

    def recall[T](
        self,
        step: Hashable,
        inputs: object,
        make: Callable[[], T],
        *,
        problems: Problems | None = None,
        still_holds: Callable[[T], bool] = lambda result: True,
    ) -> T:
        """What `make` gave for this step last time, if `inputs` are equal. If not, call it.

        `step` names the result, as in `("search", page.path)`. `inputs` must hold everything that
        `make` reads, except what only `make` can discover, such as the files that a page includes.
        For those, the result lists what it found, and `still_holds` checks the list.

        A result is not kept if making it reported anything to `problems`, so that every build
        reports all of its problems.
        """
        self._wanted.add(step)
        kept = self._kept.get(step)
        if kept and kept.inputs == inputs and still_holds(cast(T, kept.result)):
            return cast(T, kept.result)
        reports_before = problems.reports if problems else 0
        result = make()
        if self._keeps and (problems is None or problems.reports == reports_before):
            self._kept[step] = _Kept(inputs, result)
        return result

    def update[T](self, step: Hashable, make: Callable[[T | None], T]) -> T:
        """For a step that can tell for itself what has changed: `make` is given its last result."""
        self._wanted.add(step)
        kept = self._kept.get(step)
        result = make(cast(T, kept.result) if kept else None)
        if self._keeps:
            self._kept[step] = _Kept(None, result)
        return result

    def token_for(self, step: Hashable, value: object) -> object:
        """An object that stays the same while `value` stays equal, and is quick to compare."""
        return self.recall(step, value, object)

    def forget_unused(self) -> None:
        """Drop the steps that have not been asked for since this was last called."""
        self._kept = {step: kept for step, kept in self._kept.items() if step in self._wanted}
        self._wanted = set()
