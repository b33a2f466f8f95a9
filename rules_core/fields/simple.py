"""The fields that hold a yes or no, one of several options, or a line of text."""

from collections.abc import Sequence

from rules_core.fields.field import Blank, Field
from rules_core.html import Content, tag
from rules_core.rules import InputRule
from rules_core.shapes import Shape
from rules_core.values import Named, Scope, Value, is_number, read_flag, show
from rules_core.vocabulary import Vocabulary

MAX_TEXT = 5_000


class FlagField(Field):
    """Yes or no."""

    kind = "flag"

    @classmethod
    def is_implied_by(cls, rule: InputRule) -> bool:
        return read_flag(rule.default) is not None and not rule.options

    @classmethod
    def default_for(cls, rule: InputRule, numbers: Scope) -> object:
        if rule.default is None:
            return False
        flag = read_flag(rule.default)
        # A default that is neither yes nor no is kept, so that the checks can report it.
        return rule.default if flag is None else flag

    def understand(self, typed: object, path: str) -> Value:
        return read_flag(typed)

    def accepts(self) -> str:
        return self.phrase("yes or no")

    def extremes(self) -> Sequence[object]:
        return [not self.default]

    def control_html(self, typed: object, path: str, placeholder: str | None) -> Content:
        box = self.control("input", path, type="checkbox", checked=typed is True)
        return tag("label.rw-check", box, self.label_html())

    def blank(self) -> Blank:
        return Blank("tick", self.label)

    def table_values(self, most: int) -> Sequence[object]:
        return [False, True]


class ChoiceField(Field):
    """One of its `options`. Formulas see the option's id, and a reader sees its label."""

    kind = "choice"
    needs = "options"

    def __init__(self, name: str, rule: InputRule, vocabulary: Vocabulary):
        super().__init__(name, rule, vocabulary)
        self.options = [
            Named(id, label, rank) for rank, (id, label) in enumerate(rule.options.items())
        ]

    @classmethod
    def default_for(cls, rule: InputRule, numbers: Scope) -> object:
        return next(iter(rule.options)) if rule.default is None else rule.default

    def understand(self, typed: object, path: str) -> Value:
        wanted = str(typed).strip().casefold()
        return next((option for option in self.options if option.casefold() == wanted), None)

    def accepts(self) -> str:
        return self.phrase("one of {options}", options=", ".join(self.options))

    def shape(self) -> Shape:
        return Shape(options=list(self.rule.options))

    def extremes(self) -> Sequence[object]:
        return list(self.rule.options)

    def control_html(self, typed: object, path: str, placeholder: str | None) -> Content:
        chosen = self.understand(typed, path)
        options = (
            tag("option", option.label, value=option, selected=option == chosen)
            for option in self.options
        )
        return tag("label", self.label_html(), self.control("select", path, options))

    def blank(self) -> Blank:
        return Blank("ticks", self.label, options=list(self.rule.options.values()))

    def table_values(self, most: int) -> Sequence[object]:
        return list(self.rule.options)


class TextField(Field):
    """Text of at most MAX_TEXT characters. A number that is given becomes text."""

    kind = "text"

    @classmethod
    def default_for(cls, rule: InputRule, numbers: Scope) -> object:
        return "" if rule.default is None else rule.default

    def understand(self, typed: object, path: str) -> Value:
        text = show(typed) if is_number(typed) else typed
        return text if isinstance(text, str) and len(text) <= MAX_TEXT else None

    def accepts(self) -> str:
        return self.phrase("text of at most {count} characters", count=MAX_TEXT)
