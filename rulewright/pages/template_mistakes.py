"""Finds the mistakes of a running template, and the line that each is on."""

from collections.abc import Callable, Iterable, Iterator
from inspect import currentframe
from pathlib import Path
from traceback import walk_tb

from jinja2 import Template, Undefined
from jinja2.utils import missing

from rules_core import RulesError
from rules_core.errors import UnknownNameError
from rulewright.problems import Place


def running_line() -> Place | None:
    """The line of the template that, directly or not, has called the caller of this function."""
    frame = currentframe()
    while frame:
        # Jinja compiles a template to a module, which holds it under this name for tracebacks.
        template = frame.f_globals.get("__jinja_template__")
        if isinstance(template, Template) and template.filename:
            return Place(Path(template.filename), template.get_corresponding_lineno(frame.f_lineno))
        frame = frame.f_back
    return None


def failed_line(error: Exception, templates: Iterable[Path]) -> Place | None:
    """The line of `templates` at which `error` stopped them. Jinja puts it in the traceback."""
    files = set(templates)
    places = [Place(Path(at.f_code.co_filename), line) for at, line in walk_tb(error.__traceback__)]
    return next((place for place in reversed(places) if place.file in files), None)


def reported_undefined(
    known_names: Callable[[], list[str]], report: Callable[[RulesError], None]
) -> type[Undefined]:
    """Jinja's value for an unknown name, made to `report` its use and then act as if empty."""

    class Reported(Undefined):
        @property
        def _undefined_message(self) -> str:
            return str(self._error())

        def _error(self) -> RulesError:
            if self._undefined_hint:
                return RulesError(self._undefined_hint)
            return UnknownNameError("macro, number or field", self._undefined_name, known_names())

        def __str__(self) -> str:
            report(self._error())
            return ""

        def __html__(self) -> str:
            return str(self)

        def __call__(self, *args: object, **kwargs: object) -> str:  # type: ignore[override]
            return str(self)

        def __bool__(self) -> bool:
            self._report_unless_a_part()
            return False

        def __iter__(self) -> Iterator[object]:
            self._report_unless_a_part()
            return iter(())

        def _report_unless_a_part(self) -> None:
            # Testing for a part of a field is how a template asks whether it is there.
            if self._undefined_obj is missing:
                report(self._error())

    return Reported
