"""Expands the macros in an author's Markdown."""

from collections.abc import Callable, Mapping
from inspect import signature
from pathlib import Path
from typing import NamedTuple

from jinja2 import FunctionLoader, TemplateSyntaxError

from macros.collections import prose
from rules_core import RulesError
from rules_core.html import Html
from rules_core.values import signed
from rulewright.pages.paths import is_markdown
from rulewright.pages.sandbox import Sandbox
from rulewright.pages.template_mistakes import failed_line, reported_undefined, running_line
from rulewright.pages.template_output import TemplateOutput
from rulewright.pages.template_text import TemplateText
from rulewright.pages.tools import CompiledTemplates, PageTools
from rulewright.problems import AuthorError, Place, Problem
from rulewright.reading.comments import Comments
from rulewright.reading.files import DATA_SUFFIXES, find_file_to_show, read_page, tidy


class Expansion(NamedTuple):
    """A template's HTML, and what went into it besides the template and its values."""

    html: str
    # Each macro that it called with no options: alone, and with its first argument.
    calls: set[tuple[str, ...]]
    # The text of each file that it included or listed, by the name that it used.
    files: dict[str, str]
    # The files whose Markdown is part of its own: those that it included, and its snippets.
    included: list[Path]
    # Stands for the dialect and the game's numbers. It is None if a snippet may have been read.
    context: object
    # What the macros read, or None if it called none.
    macro_source: object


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
        self._dialect, self._privacy, self._problems, memory = tools
        self._context = memory.token_for(("context", folder), (self._dialect, numbers))
        self._macro_source = macro_source
        macros = {**macros, "listing": self.listing}
        self._names = {**numbers, **{name: self._guarded(name, macros[name]) for name in macros}}
        # The files that this build has read, by the names that templates call them, and by path.
        self._named: dict[str, tuple[Path, str]] = {}
        self._sources: dict[Path, TemplateText] = {}
        self._start(folder, {})
        self._sandbox = Sandbox(
            undefined=reported_undefined(lambda: [*self._names, *self._values], self._report),
            finalize=lambda value: self._output.as_markdown(value),
            loader=FunctionLoader(self._jinja_source),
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
        source = self._source_of(file, text)
        markdown = tidy(self._expand(file)) if source.needs_jinja else source.markdown
        convert = self._dialect.to_html if fields is None else self._dialect.one_of_many_to_html
        html = self._output.restore_html(convert(markdown))
        uses_snippets = self._dialect.snippet_uses != snippet_uses
        return Expansion(
            html,
            self._calls,
            self._files,
            [*sorted(self._included), *(self._dialect.last_snippets if uses_snippets else ())],
            None if uses_snippets else self._context,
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
        self._output = TemplateOutput()
        self._calls: set[tuple[str, ...]] = set()
        self._files: dict[str, str] = {}
        self._included: set[Path] = set()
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
        self._included.add(file)
        self._source_of(file, text)
        return file

    def _jinja_source(self, name: str) -> tuple[str, str, Callable[[], bool]]:
        """A template's text, its file, and a test of whether it is current, as Jinja wants them."""

        # Jinja asks this whenever it uses a template again, which is how we hear of it.
        def is_current() -> bool:
            self._load(name)
            return True

        file = self._load(name)
        return self._sources[file].for_jinja(), str(file), is_current

    def _source_of(self, file: Path, text: str) -> TemplateText:
        if file not in self._sources:
            self._sources[file] = TemplateText(file, text)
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
            place = failed_line(error, self._sources) or Place(file)
            raise AuthorError(Problem(place, problem)) from None

    def _guarded(self, name: str, macro: Callable[..., object]) -> Callable[..., object]:
        """`macro`, made to note its calls, and to report a mistake and print nothing for it."""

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
            self._report(problem)
            return ""

        return call

    def _report(self, error: RulesError) -> None:
        """Report a mistake at the line that is running, and let the template carry on."""
        self._problems.error(running_line() or Place(self._file), error)
