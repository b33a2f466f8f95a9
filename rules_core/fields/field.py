"""What every kind of field has in common, and what each kind must say for itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import ClassVar, Literal, NamedTuple

from rules_core.errors import RulesError, UnknownNameError
from rules_core.formula import Formula, optional_formula
from rules_core.html import Content, Html, tag
from rules_core.rules import InputRule
from rules_core.shapes import Shape
from rules_core.values import Record, Scope, Value, plain, show
from rules_core.vocabulary import Vocabulary

# Each kind of field, by the `type` that an author writes for it.
FIELD_KINDS: dict[str, type[Field]] = {}


class Blank(NamedTuple):
    """How a field is drawn on a printed sheet, to be filled in with a pencil."""

    style: Literal["box", "line", "tick", "ticks", "checklist", "ledger", "gauge"]
    label: str
    # For "ticks" and "checklist": the words beside each box to tick.
    options: Sequence[str] = ()
    # For "ledger": what each of its columns holds.
    columns: Sequence[Blank] = ()


class Field(ABC):
    """One value that a player gives, whether from Python, a form or a command line.

    To add a kind of field, subclass this and give the class a `kind`. The abstract methods say how
    it is read, and the others can be overridden where a line of text is not how it should look.
    """

    # The `type` that an author writes for it, and the `data-type` that styles its control.
    kind: ClassVar[str]
    # A key that this kind must have, and that no other may.
    needs: ClassVar[str | None] = None
    # Keys that do nothing on other kinds, each with the reason to give an author who tries.
    own_keys: ClassVar[Mapping[str, str]] = MappingProxyType({})
    # Whether it may be `optional`.
    can_be_empty: ClassVar[bool] = False
    holds_entries: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            FIELD_KINDS[cls.kind] = cls

    def __init__(self, name: str, rule: InputRule, vocabulary: Vocabulary):
        self.name = name
        self.rule = rule
        self.label = rule.label
        self.default = rule.default
        self.suggestion = optional_formula(rule.suggest)
        self.when = optional_formula(rule.if_)
        # Whether a character's sheet can fill it.
        self.bound = bool(rule.sheet or rule.pick)
        self.phrase = vocabulary.phrase

    # Its rule in game.yml

    @classmethod
    def is_implied_by(cls, rule: InputRule) -> bool:
        """Whether an input that has no `type` is of this kind."""
        return cls.needs is not None and bool(getattr(rule, cls.needs))

    @classmethod
    @abstractmethod
    def default_for(cls, rule: InputRule, numbers: Scope) -> object:
        """The default as rules.json holds it, whether or not the author wrote one.

        `numbers` are the game's. Raises RulesError if the rule's keys contradict each other.
        """

    # Reading

    def read(self, typed: object, within: str = "") -> Value:
        """The value that formulas see for what was typed. None if it is optional and empty.

        Raises RulesError if it is not accepted. The error's `field` is this field's name, after
        `within`, which is the path of the entry that holds it, such as "stretches.1.".
        """
        path = f"{within}{self.name}"
        if self.rule.optional and (typed is None or typed == ""):
            return None
        value = self.understand(typed, path)
        if value is None:
            problem = self.phrase("{label} must be {kind}.", label=self.label, kind=self.accepts())
            raise RulesError(problem, field=path)
        return value

    @abstractmethod
    def understand(self, typed: object, path: str) -> Value:
        """The value of what was typed, or None if it is not accepted.

        It must also accept its own values, and what `values.plain` makes of them.
        """

    @abstractmethod
    def accepts(self) -> str:
        """What it accepts, in words that finish "Speed must be…"."""

    def from_command_line(self, text: str) -> object:
        """What to `read` for the text after `name=`."""
        return text

    # Checking

    def shape(self) -> Shape:
        """What formulas may do with its value."""
        return Shape()

    def extremes(self) -> Sequence[object]:
        """The values that are likeliest to break a calculator, for `check` to try."""
        return []

    # Showing

    def html(
        self, typed: object, path: str, *, placeholder: str | None = None, idle: bool = False
    ) -> Html:
        """Its label, control and hint, holding `typed`. One that is `idle` starts hidden.

        `path` is the control's name. `typed` may be a stored value that it no longer accepts.
        """
        return self.framed(self.control_html(typed, path, placeholder), idle=idle)

    def control_html(self, typed: object, path: str, placeholder: str | None) -> Content:
        """Its label and control. The page reads the first `input` or `select` among them."""
        box = self.control("input", path, type="text", value=plain(typed), placeholder=placeholder)
        return tag("label", self.label_html(), box)

    def control(self, element: str, path: str, *content: Content, **attributes: object) -> Html:
        """An `input` or a `select` that has this field's name and hint."""
        return tag(element, content, **attributes, name=path, aria_description=self.rule.hint)

    def label_html(self) -> Html:
        return tag("span.rw-label", self.label)

    def hint_html(self) -> Content:
        return self.rule.hint is not None and tag("small.rw-hint", self.rule.hint)

    def framed(self, control: Content, *, idle: bool = False) -> Html:
        """A control and the hint, in the element by which the page finds and styles the field."""
        return tag(
            "div.rw-field",
            control,
            self.hint_html(),
            data_field=self.name,
            data_type=self.kind,
            data_bound=self.bound,
            data_optional=self.rule.optional,
            hidden=idle,
        )

    def form_value(self, value: Value) -> object:
        """A value as the page writes it into the control."""
        return plain(value)

    def in_words(self, value: Value) -> str:
        """A value as a reader sees it."""
        return self.phrase.show(value)

    def changes(self, old: Value, new: Value, label: str | None = None) -> Iterator[str]:
        """How its value has changed, as in "Health 40 → 33". `label` stands in for its own."""
        if old != new:
            was, now = (self.in_words(value) or show(None) for value in (old, new))
            phrase = self.phrase
            yield f"{label or self.label} " + phrase("{was} → {now}", was=was, now=now)

    # Printing

    def blank(self) -> Blank:
        return Blank("line", self.label)

    def table_values(self, most: int) -> Sequence[object]:
        """Values to run down or across a look-up table. A range is thinned to `most` of them."""
        return []


class Fields(dict[str, Field]):
    """A calculator's inputs, a sheet's fields, or the columns of a list, by name."""

    def __init__(self, rules: Mapping[str, InputRule], vocabulary: Vocabulary):
        for name, rule in rules.items():
            self[name] = FIELD_KINDS[rule.type](name, rule, vocabulary)
        self._numbers = vocabulary.numbers

    def read(self, typed: Mapping[str, object], within: str = "") -> Record:
        """Every field's value: as typed, or its default where it is left out or idle.

        One that is then empty takes its suggestion, if it has one. Raises RulesError, as
        `Field.read` does, and also for a name that is no field's.
        """
        for name in typed:
            if name not in self:
                raise UnknownNameError("input", name, self, field=f"{within}{name}")
        values, idle = Record(), self.idle(typed, within)
        for name, field in self.items():
            given = field.default if name in idle else typed.get(name, field.default)
            values[name] = field.read(given, within)
            if values[name] is None and field.suggestion:
                values[name] = field.read(field.suggestion(self._numbers | values), within)
        return values

    def idle(self, typed: Mapping[str, object], within: str = "") -> set[str]:
        """The fields whose `if` does not hold. They count for nothing, and a form hides them."""

        def holds(test: Formula) -> bool:
            read = {
                name: self[name].read(typed.get(name, self[name].default), within)
                for name in test.names & self.keys()
            }
            return bool(test(self._numbers | read))

        return {name for name, field in self.items() if field.when and not holds(field.when)}

    def shapes(self) -> dict[str, Shape]:
        return {name: field.shape() for name, field in self.items()}
