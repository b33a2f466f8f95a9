"""Runs an author's templates, which may be a stranger's, with no reach into Python."""

import math
import re
import time
from collections.abc import Iterable, Iterator, Mapping, MappingView, Sized
from fractions import Fraction
from types import GeneratorType
from typing import Any

from jinja2 import Template, Undefined, nodes, pass_context
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace
from jinja2.visitor import NodeTransformer

from rules_core.arithmetic import quotient
from rulewright.pages.template_numbers import ExactDecimals
from rulewright.pages.template_output import whole_text

MAX_TEXT = 50_000_000
MAX_TURNS = 1_000_000
MAX_SECONDS = 10

# Each takes a width or a count, so a few characters could ask for gigabytes.
_UNBOUNDED_FILTERS = (
    *("batch", "center", "format", "indent", "pprint", "slice"),
    *("tojson", "urlize", "wordwrap"),
)
_UNBOUNDED_METHODS = re.compile(
    "center|expandtabs|format.*|fromkeys|join|[lr]just|replace|to_bytes|translate|zfill"
)
# What an item of a list costs, beside its text.
_ITEM = 50


class Sandbox(ImmutableSandboxedEnvironment):
    """Jinja's sandbox, which also raises SecurityError when a `run` passes one of our limits."""

    intercepted_binops = frozenset(["*", "**", "%", "+", "/"])

    def __init__(self, **options: Any):
        # Jinja's own comment marks would swallow the heading in `## Hit {#hit}`.
        super().__init__(
            autoescape=True, comment_start_string="{##", comment_end_string="##}", **options
        )
        self.add_extension(ExactDecimals)
        # A filter that takes the context is never run early, while a template is compiled.
        self.filters |= {
            "(counted)": pass_context(lambda _, items: self._counted(items)),
            "(charged)": pass_context(lambda _, value: self._charged(value)),
            "join": self._join,
            "replace": self._replace,
            "round": _round,
        }
        for name in _UNBOUNDED_FILTERS:
            del self.filters[name]
        # Each keeps a value where it is not charged for.
        for name in ("lipsum", "cycler", "joiner"):
            del self.globals[name]
        self.globals["namespace"] = _Namespace
        self._turns = self._made = 0
        self._deadline = 0.0

    def compile(self, source: Any, name: Any = None, filename: Any = None, *rest: Any) -> Any:
        tree = _Metering().visit(self.parse(source, name, filename))
        return super().compile(tree.set_environment(self), name, filename, *rest)

    def run(self, template: Template, values: Mapping[str, object]) -> str:
        self._turns = self._made = 0
        self._deadline = time.monotonic() + MAX_SECONDS
        return template.render(values)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        unbounded = callable(value) and _UNBOUNDED_METHODS.fullmatch(attr)
        return not unbounded and super().is_safe_attribute(obj, attr, value)

    def wrap_str_format(self, value: Any) -> None:
        """Jinja would let str.format through, ahead of `is_safe_attribute`."""

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        self._take_turn()
        if isinstance(function, Undefined):
            return function()  # Asking whether it is safe would stop the page without its name.
        self._charged([args, [value for name, value in kwargs.items() if name[0] != "_"]])
        return self._charged(super().call(context, function, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "+":
            return self._charged(left + right)
        if operator == "/" and all(isinstance(each, int | Fraction) for each in (left, right)):
            if not right:
                raise ZeroDivisionError("division by zero")
            return self._charged(quotient(left, right))
        if isinstance(left, Sized) or isinstance(right, Sized) or operator == "**":
            raise SecurityError(f"A page can use {operator} only on numbers, and ** not at all")
        return self._charged(super().call_binop(context, operator, left, right))

    def _counted(self, items: Iterable[object]) -> Iterator[object]:
        for item in items:
            self._take_turn()
            yield item

    def _take_turn(self) -> None:
        self._turns += 1
        if self._turns > MAX_TURNS:
            raise SecurityError(f"It makes over {MAX_TURNS:,} calls and turns of loops")
        if time.monotonic() > self._deadline:
            raise SecurityError(f"It runs for over {MAX_SECONDS} seconds")

    def _charged(self, value: Any) -> Any:
        """`value`, once its size is counted. A list that holds another twice pays twice."""
        if isinstance(value, str | bytes):
            self._spend(len(value))
        elif isinstance(value, list | tuple | dict | MappingView):
            self._spend(_ITEM * len(value))
            for item in value.items() if isinstance(value, dict) else value:  # type: ignore[union-attr]
                self._charged(item)
        elif isinstance(value, GeneratorType):
            return (self._charged(item) for item in self._counted(value))
        elif isinstance(value, int | Fraction) and abs(value.numerator) + value.denominator > 1e100:
            raise SecurityError("It makes a number of over 100 digits")
        return value

    def _spend(self, size: int) -> None:
        self._made += size
        if self._made > MAX_TEXT:
            raise SecurityError(f"It makes over {MAX_TEXT // 10**6} MB of text")

    def _join(self, items: Iterable[object], between: str = "") -> str:
        texts = [self._charged(whole_text(item)) for item in items]
        self._spend(len(str(between)) * len(texts))
        return str(between).join(texts)

    def _replace(self, text: object, old: str, new: str) -> str:
        self._spend(str(text).count(old) * len(new))
        return str(text).replace(old, new)


class _Namespace(Namespace):
    def __repr__(self) -> str:
        """Its contents change after it is charged for, so it does not print them."""
        return "namespace"


def _round(number: Any, places: int = 0) -> Any:
    """Halves go up, as in a formula. With places, it prints as a decimal."""
    scale = Fraction(10) ** max(-10, min(places, 10))
    rounded = math.floor(Fraction(number) * scale + Fraction(1, 2)) / scale
    return f"{float(rounded):.{min(places, 10)}f}".replace("-", "−") if places > 0 else int(rounded)


class _Metering(NodeTransformer):
    """Makes a template count each turn of a loop, and pay for each value that it makes."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node)
        if isinstance(node, nodes.For):
            node.iter = _filtered(node.iter, "(counted)")
        elif isinstance(node, nodes.Concat | nodes.Output):
            node.nodes = [_filtered(part, "(charged)") for part in node.nodes]
        elif isinstance(node, nodes.Filter) or (
            isinstance(node, nodes.List | nodes.Dict | nodes.Tuple)
            and getattr(node, "ctx", "load") == "load"
        ):
            return _filtered(node, "(charged)")
        return node


def _filtered(node: nodes.Node, name: str) -> nodes.Expr:
    return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)
