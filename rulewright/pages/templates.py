"""Expands the macros in an author's Markdown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from inspect import signature
from pathlib import Path
from typing import NamedTuple

from jinja2 import FunctionLoader, TemplateSyntaxError, pass_context

from rules_core import RulesError
from rules_core.html import Html
from rules_core.values import signed
from rulewright.compiled_templates import CompiledTemplates
from rulewright.pages.dialect import Conversion
from rulewright.pages.paths import is_markdown
from rulewright.pages.sandbox import Sandbox
from rulewright.pages.template_mistakes import failed_line, reported_undefined, running_line
from rulewright.pages.template_output import TemplateOutput
from rulewright.pages.template_text import TemplateText
from rulewright.pages.tools import PageTools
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
    # False if it may have read files in a way that we can't follow, as a snippet does.
    is_repeatable: bool
    # Stands for the dialect and the game's numbers.
    context: object
    # What the macros read, or None if it called none.
    macro_source: object
    # Each value that it printed, if it is a collection's template.
    printed: list[object]


@dataclass
class _Run:
    """One run of a template, with what it has used so far."""

    file: Path
    fields: Mapping[str, object]
    output: TemplateOutput = field(default_factory=TemplateOutput)
    has_called_a_macro: bool = False
    # These are as in Expansion.
    calls: set[tuple[str, ...]] = field(default_factory=set)
    files: dict[str, str] = field(default_factory=dict)
    included: set[Path] = field(default_factory=set)
    is_repeatable: bool = True

    def html_of(self, conversion: Conversion) -> Html:
        self.included.update(conversion.snippets)
        self.is_repeatable &= conversion.is_repeatable
        return Html(conversion.html)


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
        # 1.5 equals 1.50, but they are not printed alike.
        self._context = memory.token_for(("context", folder), (self._dialect, repr(numbers)))
        self._macro_source = macro_source
        macros = {**macros, "listing": self.listing}
        self._names = {**numbers, **{name: self._guarded(name, macros[name]) for name in macros}}
        # The files that this build has read, by the names that templates call them, and by path.
        self._named: dict[str, tuple[Path, str]] = {}
        self._sources: dict[Path, TemplateText] = {}
        self._run = _Run(folder, {})
        self._sandbox = Sandbox(
            undefined=reported_undefined(lambda: [*self._names, *self._run.fields], self._report),
            finalize=lambda value: self._run.output.as_markdown(value),
            loader=FunctionLoader(self._jinja_source),
            bytecode_cache=memory.recall("compiled templates", None, CompiledTemplates),
        )
        self._sandbox.filters |= {
            "signed": signed,
            "markdown": pass_context(lambda _, value: self._run.output.prose(value)),
        }

    def expand(
        self, file: Path, text: str, fields: Mapping[str, object] | None = None
    ) -> Expansion:
        """Run the template `text`, which is in `file`, and convert its Markdown.

        `fields` are those of an entry, when the template is a collection's. Raises RulesError if
        the template can't be read, or stops.
        """
        run = self._run = _Run(file, fields or {})
        source, dialect = self._source_of(file, text), self._dialect
        markdown = tidy(self._expand(file)) if source.needs_jinja else source.markdown
        convert = dialect.convert if fields is None else dialect.convert_one_of_many
        conversion = convert(markdown, self._privacy)
        if conversion.loss:
            files = [file, *sorted(run.included & self._sources.keys())]
            sources = [(Place(each), self._sources[each].prose) for each in files]
            self._problems.add(*conversion.loss.warnings(sources))
        return Expansion(
            run.output.restore_html(run.html_of(conversion)),
            run.calls,
            run.files,
            sorted(run.included),
            run.is_repeatable,
            self._context,
            self._macro_source if run.has_called_a_macro else None,
            [] if fields is None else run.output.printed,
        )

    def would_repeat(self, earlier: Expansion) -> bool:
        """Whether the same template, with the same fields, would give the same HTML now."""
        if not earlier.is_repeatable or earlier.context is not self._context:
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
        self._run.files[name] = text
        if is_markdown(file) or file.suffix.lower() in DATA_SUFFIXES:
            text = Comments(text).require_closed(file).removed()
        fence, language = "`" * (3 + text.count("`")), file.suffix[1:].replace("yml", "yaml")
        block = f"{fence}{language}\n{text}\n{fence}"
        return self._run.html_of(self._dialect.convert(block, self._privacy))

    def _read(self, name: str) -> tuple[Path, str]:
        if name not in self._named:
            file = find_file_to_show(self._folder, name, self._privacy)
            self._named[name] = file, read_page(file)
        return self._named[name]

    def _jinja_source(self, name: str) -> tuple[str, str, Callable[[], bool]]:
        """A template's text, its file, and a test of whether Jinja may use it again."""
        file = self._run.file
        if name != self._name_of(file):
            file, text = self._read(name)
            self._run.files[name] = text
            self._run.included.add(file)
            self._source_of(file, text)
        # Any other template is loaded afresh at each use, so that each run notes what it includes.
        return self._sources[file].for_jinja(), str(file), lambda: file == self._run.file

    def _name_of(self, file: Path) -> str:
        return "/".join(file.parts[len(self._folder.parts) :])

    def _source_of(self, file: Path, text: str) -> TemplateText:
        if file not in self._sources:
            self._sources[file] = TemplateText(file, text)
        return self._sources[file]

    def _expand(self, file: Path) -> str:
        try:
            template = self._sandbox.get_template(self._name_of(file))
            return self._sandbox.run(template, {**self._names, **self._run.fields})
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
                self._run.has_called_a_macro = True
                if not kwargs:
                    self._run.calls |= {(name,), (name, *map(str, args[:1]))}
                try:
                    return macro(*args, **kwargs)
                except RulesError as error:
                    problem = error
            self._report(problem)
            return ""

        return call

    def _report(self, error: RulesError) -> None:
        """Report a mistake at the line that is running, and let the template carry on."""
        self._problems.error(running_line() or Place(self._run.file), error)
