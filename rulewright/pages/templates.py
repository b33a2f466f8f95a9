"""Expands the macros in an author's Markdown."""

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from inspect import signature
from pathlib import Path
from traceback import walk_tb
from typing import Any

from jinja2 import BaseLoader, Environment, TemplateSyntaxError, Undefined
from jinja2.utils import missing
from markupsafe import Markup

from macros.collections import prose
from rules_core import RulesError
from rules_core.errors import UnknownNameError
from rules_core.html import Html
from rules_core.values import show, signed
from rulewright.compiled import COMPILED_TEMPLATES
from rulewright.pages.dialect import Dialect
from rulewright.pages.page import place_in
from rulewright.pages.sandbox import Sandbox
from rulewright.privacy import Privacy
from rulewright.problems import AuthorError, Place, Problem, Problems
from rulewright.reading.comments import Comments
from rulewright.reading.files import find_file_to_show, read_page, tidy

# Stands for a macro's HTML while the Markdown around it is converted.
_BLOCK = re.compile("\ue000([0-9]+)\ue001")
_PARAGRAPH_OF_BLOCKS = re.compile("<p>((?:(?!</?p>)[^\ue000])*+\ue000.*?)</p>", re.DOTALL)
_RAW_OR_CODE = re.compile(
    r"^[ \t>]*+(`{3,}+|~{3,}+).*?^[ \t>]*+\1|(?<!`)(`++)[^`\n]++\2"
    r"|\{% ?raw ?%\}.*?(?:\{% ?endraw ?%\}|\Z)",
    re.DOTALL | re.MULTILINE,
)
# What `_line_breaks_of` leaves where a comment was.
_LINE_BREAKS = re.compile(r"\{\{ ''\n+\}\}")
_LINE_BREAKS_OR_BRACE = re.compile(rf"({_LINE_BREAKS.pattern})|\{{")
_SIGNS = re.compile(r"""[\\`*_\[\]{}|~\n<>&"'#]|^[-+!?:=](?!\d)|(?<=\d)[.)](?= |$)""")


class Expander:
    """Runs one volume's templates. A mistake is reported, and the rest of the page still runs."""

    def __init__(
        self,
        folder: Path,
        names: Mapping[str, object],
        dialect: Dialect,
        privacy: Privacy,
        problems: Problems,
    ):
        self._dialect = dialect
        self._folder = folder
        self._problems = problems
        self._names = {
            name: self._guarded(name, each) if callable(each) else each
            for name, each in names.items()
        }
        self._blocks: list[str] = []
        # The file being expanded, and the values that it is given.
        self._file = folder
        self._values: Mapping[str, object] = {}
        # Each file that has been read: as Jinja is given it, and with spaces for its comments.
        self._templates: dict[Path, str] = {}
        self._texts: dict[Path, str] = {}
        # Each macro that a file has called with no options, alone and with its first argument.
        self.called: set[tuple[object, ...]] = set()
        expander = self

        class Reported(Undefined):
            @property
            def _undefined_message(self) -> str:
                return str(self._cause())

            def _cause(self) -> str | RulesError:
                known = [*expander._names, *expander._values]
                name = self._undefined_name
                return self._undefined_hint or UnknownNameError(
                    "macro, number or field", name, known
                )

            def _report(self, *args: object, **kwargs: object) -> Any:
                name = str(self._undefined_name)
                place = expander._place_of(f"{{{{ {name}", f"{{{{{name}", f".{name}", name)
                problems.error(place, self._cause())
                return ""

            __call__ = __str__ = __html__ = _report

            def __bool__(self) -> bool:
                # Testing for a part of a field is how a template asks whether it is there.
                return self._undefined_obj is missing and bool(self._report())

            def __iter__(self) -> Iterator[Any]:
                return iter([] * bool(self))

        class Files(BaseLoader):
            def get_source(self, environment: Environment, name: str) -> tuple[str, str, None]:
                if (file := folder / name) not in expander._templates:
                    file = find_file_to_show(folder, name, privacy)
                    expander._take(file, read_page(file))
                return _with_code_as_written(expander._templates[file]), str(file), None

        self._sandbox = Sandbox(
            undefined=Reported,
            finalize=self._written,
            loader=Files(),
            bytecode_cache=COMPILED_TEMPLATES,
        )
        self._sandbox.filters |= {"signed": signed, "markdown": prose}

    def html(self, file: Path, text: str, values: Mapping[str, object]) -> str:
        """The Markdown `text` as HTML, with its comments gone and its macros run."""
        self._file, self._values, self._blocks = file, values, []
        text = self._take(file, text).removed()
        if "{{" in text or "{%" in text or "{##" in text:
            text = tidy(self._expand(file))
        return self._restore(self._dialect.to_html(text))

    def _take(self, file: Path, text: str) -> Comments:
        comments = Comments(text).require_closed(file)
        self._texts[file] = comments.blanked()
        self._templates[file] = comments.removed(leaving=_line_breaks_of)
        return comments

    def _expand(self, file: Path) -> str:
        try:
            template = self._sandbox.get_template(file.relative_to(self._folder).as_posix())
            return self._sandbox.run(template, {**self._names, **self._values})
        except TemplateSyntaxError as error:
            advice = "To print {{ or {% as it is, put it between {% raw %} and {% endraw %}."
            problem = f"The template can't be read: {(error.message or '').rstrip('.')}. {advice}"
            raise AuthorError(
                Problem(Place(Path(error.filename or file), error.lineno), problem)
            ) from None
        except AuthorError:
            raise
        except Exception as error:  # A template is a program, and can fail as any program can.
            cause = "It nests too deeply" if isinstance(error, RecursionError) else str(error)
            problem = f"The template stopped. {cause.rstrip('.')}."
            raise AuthorError(Problem(self._place_of_error(error), problem)) from None

    def _restore(self, html: str) -> str:
        """Put each macro's HTML back, outside any paragraph that Markdown wrapped it in."""
        if not self._blocks:
            return html

        def split(paragraph: re.Match[str]) -> str:
            pieces = _BLOCK.split(paragraph[1])
            return "".join(
                f"\ue000{piece}\ue001" if index % 2 else f"<p>{piece}</p>" * bool(piece.strip())
                for index, piece in enumerate(pieces)
            )

        blocks = dict(enumerate(self._blocks))
        return _BLOCK.sub(
            lambda mark: blocks.pop(int(mark[1]), ""), _PARAGRAPH_OF_BLOCKS.sub(split, html)
        )

    def _written(self, value: object) -> object:
        """A value as it goes into Markdown, where data must stay text."""
        if isinstance(value, Html):
            self._blocks.append(value)
            return f"\ue000{len(self._blocks) - 1}\ue001"
        if isinstance(value, Markup | Undefined):
            return value
        if isinstance(value, list):
            value = ", ".join(map(show, value))
        text = show(Fraction(value).limit_denominator(1000) if isinstance(value, float) else value)
        return Markup(_SIGNS.sub(lambda sign: f"&#{ord(sign[0])};", text))

    def _guarded(self, name: str, macro: Callable[..., object]) -> Callable[..., object]:
        def call(*args: object, **kwargs: object) -> object:
            try:
                signature(macro).bind(*args, **kwargs)
            except TypeError:
                problem = RulesError(
                    f"Call it as {name}({', '.join(signature(macro).parameters)})."
                )
            else:
                if not kwargs:
                    self.called |= {(self._file, name), (self._file, name, *map(str, args[:1]))}
                try:
                    return macro(*args, **kwargs)
                except RulesError as error:
                    problem = error
            first = args[0] if args else ""
            place = self._place_of(f"{name}('{first}'", f'{name}("{first}"', f"{name}(")
            self._problems.error(place, problem)
            return ""

        return call

    def _place_of(self, *snippets: str) -> Place:
        """In the file being expanded, or else in one that it may have included."""
        files = [self._file, *reversed(self._texts)]
        places = (place_in(Place(file), self._texts[file], *snippets) for file in files)
        return next(filter(None, places), Place(self._file))

    def _place_of_error(self, error: Exception) -> Place:
        """Jinja puts each template's file and line in the traceback."""
        places = [Place(Path(at.f_code.co_filename), n) for at, n in walk_tb(error.__traceback__)]
        return next((each for each in places[::-1] if each.file in self._texts), Place(self._file))


def _line_breaks_of(comment: str) -> str:
    """Something with as many lines that prints nothing, so that Jinja's line numbers stay right.

    It is not a Jinja comment, as its end would also end one that the author had put around it.
    """
    line_breaks = "\n" * comment.count("\n")
    return "{{ ''" + line_breaks + "}}" if line_breaks else ""


def _with_code_as_written(text: str) -> str:
    # Each { is printed by an expression, because code may itself hold {% endraw %}.
    def protect(found: re.Match[str]) -> str:
        if found[0].startswith("{"):
            return _LINE_BREAKS.sub(r"{% endraw %}\g<0>{% raw %}", found[0])
        return _LINE_BREAKS_OR_BRACE.sub(lambda each: each[1] or "{{ '{' | safe }}", found[0])

    return _RAW_OR_CODE.sub(protect, text)
