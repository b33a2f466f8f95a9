"""Expands the macros in an author's Markdown."""

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from inspect import signature
from pathlib import Path
from traceback import walk_tb
from typing import Any, NamedTuple

from jinja2 import BaseLoader, Environment, TemplateSyntaxError, Undefined
from jinja2.utils import missing
from markupsafe import Markup

from macros.collections import prose
from rules_core import RulesError
from rules_core.errors import UnknownNameError
from rules_core.html import Html
from rules_core.values import show, signed
from rulewright.pages.front_matter import read_front_matter
from rulewright.pages.page import place_in
from rulewright.pages.paths import is_markdown
from rulewright.pages.sandbox import Sandbox
from rulewright.pages.tools import CompiledTemplates, PageTools
from rulewright.problems import AuthorError, Place, Problem, Problems
from rulewright.reading.comments import Comments
from rulewright.reading.files import DATA_SUFFIXES, find_file_to_show, read_page, tidy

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


class Expansion(NamedTuple):
    """A template's HTML, and what went into it besides the template and its values."""

    html: str
    # Each macro that it called with no options: alone, and with its first argument.
    calls: set[tuple[str, ...]]
    # The text of each file that it included or listed, by the name that it used.
    files: dict[str, str]
    # Stands for the dialect and the game's numbers. It is None if a snippet may have been read.
    context: object
    # What the macros read, or None if it called none.
    macro_source: object


class _Source(NamedTuple):
    """A template's text, without its front matter."""

    # With spaces for its comments, for finding a line.
    blanked: str
    # With no comments, for when it holds no Jinja.
    markdown: str
    # With something that prints nothing for its comments, so that Jinja's line numbers hold.
    jinja: str


class Expander:
    """Runs one volume's templates. A mistake is reported, and the rest of the page still runs."""

    def __init__(
        self,
        folder: Path,
        numbers: Mapping[str, object],
        macros: Mapping[str, Callable[..., object]],
        macro_source: object,
        tools: PageTools,
    ):
        """The `macros` must give the same HTML for as long as `macro_source` stays equal."""
        self._folder = folder
        self._dialect, self._privacy, problems, memory = tools
        self._problems = problems
        self._context = memory.token_for(("context", folder), (self._dialect, numbers))
        self._macro_source = macro_source
        macros = {**macros, "listing": self.listing}
        self._names = {**numbers, **{name: self._guarded(name, macros[name]) for name in macros}}
        # The files that this build has read, by the names that templates call them, and by path.
        self._named: dict[str, tuple[Path, str]] = {}
        self._sources: dict[Path, _Source] = {}
        self._start(folder, {})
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
                bool(self)  # Going through a misspelt name is as much a mistake as testing it.
                return iter(())

        class Files(BaseLoader):
            def get_source(
                self, environment: Environment, name: str
            ) -> tuple[str, str, Callable[[], bool]]:
                # Jinja asks this whenever it uses a template again, which is how we hear of it.
                def is_current() -> bool:
                    return bool(expander._load(name))

                file = expander._load(name)
                return _with_code_as_written(expander._sources[file].jinja), str(file), is_current

        self._sandbox = Sandbox(
            undefined=Reported,
            finalize=self._written,
            loader=Files(),
            bytecode_cache=memory.recall("compiled templates", None, CompiledTemplates),
        )
        self._sandbox.filters |= {"signed": signed, "markdown": prose}

    def expand(
        self, file: Path, text: str, fields: Mapping[str, object] | None = None
    ) -> Expansion:
        """Run the template `text`, which is in `file`, and convert its Markdown.

        `fields` are those of an entry, when the template is a collection's. Raises RulesError if
        the template can't be read, or stops.
        """
        self._start(file, fields or {})
        snippet_uses = self._dialect.snippet_uses
        markdown = self._source_of(file, text).markdown
        if "{{" in markdown or "{%" in markdown or "{##" in markdown:
            markdown = tidy(self._expand(file))
        convert = self._dialect.to_html if fields is None else self._dialect.one_of_many_to_html
        return Expansion(
            self._restore(convert(markdown)),
            self._calls,
            self._files,
            self._context if self._dialect.snippet_uses == snippet_uses else None,
            self._macro_source if self._has_called else None,
        )

    def would_repeat(self, earlier: Expansion) -> bool:
        """Whether the same template, with the same fields, would give the same HTML now."""
        if earlier.context is not self._context:
            return False
        if earlier.macro_source is not None and earlier.macro_source != self._macro_source:
            return False
        try:
            return all(self._read(name)[1] == text for name, text in earlier.files.items())
        except RulesError:
            return False

    def listing(self, name: str) -> Html:
        """A file from the game's folder, shown as code."""
        file, text = self._read(name)
        self._files[name] = text
        if is_markdown(file) or file.suffix.lower() in DATA_SUFFIXES:
            text = Comments(text).require_closed(file).removed()
        return self._dialect.code_html(text, file.suffix[1:])

    def _start(self, file: Path, values: Mapping[str, object]) -> None:
        """Begin on another template, with nothing noted of what it uses."""
        self._file, self._values = file, values
        self._name = "/".join(file.parts[len(self._folder.parts) :])
        self._blocks: list[str] = []
        self._calls: set[tuple[str, ...]] = set()
        self._files: dict[str, str] = {}
        self._has_called = False

    def _read(self, name: str) -> tuple[Path, str]:
        if name not in self._named:
            file = find_file_to_show(self._folder, name, self._privacy)
            self._named[name] = file, read_page(file)
        return self._named[name]

    def _load(self, name: str) -> Path:
        """The file of a template that Jinja asks for, which is then among `_sources`."""
        if name == self._name:
            return self._file
        file, text = self._read(name)
        self._files[name] = text
        self._source_of(file, text)
        return file

    def _source_of(self, file: Path, text: str) -> _Source:
        if file not in self._sources:
            comments = Comments(text).require_closed(file)
            if is_markdown(file):
                # A mistake in a page's front matter is reported when it is read as a page.
                comments = Comments(read_front_matter(comments, file, Problems()).prose)
            self._sources[file] = _Source(
                comments.blanked(), comments.removed(), comments.removed(leaving=_line_breaks_of)
            )
        return self._sources[file]

    def _expand(self, file: Path) -> str:
        try:
            template = self._sandbox.get_template(self._name)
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
            pieces[::2] = [f"<p>{text}</p>" if text.strip() else "" for text in pieces[::2]]
            pieces[1::2] = [f"\ue000{number}\ue001" for number in pieces[1::2]]
            return "".join(pieces)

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
                self._has_called = True
                if not kwargs:
                    self._calls |= {(name,), (name, *map(str, args[:1]))}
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
        files = [self._file, *reversed(self._sources)]
        places = (place_in(Place(file), self._sources[file].blanked, *snippets) for file in files)
        return next(filter(None, places), Place(self._file))

    def _place_of_error(self, error: Exception) -> Place:
        """Jinja puts each template's file and line in the traceback."""
        places = [Place(Path(at.f_code.co_filename), n) for at, n in walk_tb(error.__traceback__)]
        return next(
            (each for each in places[::-1] if each.file in self._sources), Place(self._file)
        )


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
