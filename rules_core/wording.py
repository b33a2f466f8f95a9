"""Text with formulas in it, and the product's own phrases in a game's language."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rules_core.direction import in_own_direction, left_to_right
from rules_core.formula import Formula, optional_formula
from rules_core.rules import Alternative
from rules_core.values import Scope, Value, show

_SLOT = re.compile(r"\{\{([^{}]*)\}\}")


class Template:
    """Text such as "short of DC {{ dc }}"."""

    def __init__(self, text: str):
        pieces = _SLOT.split(text)
        self.text = text
        self.formulas = [Formula(piece) for piece in pieces[1::2]]
        self._between = pieces[::2]

    def __call__(self, scope: Scope, written: Callable[[Value], str] = show) -> str:
        """The text, with each formula's value as `written` gives it."""
        values = [written(formula(scope)) for formula in self.formulas]
        return "".join(a + b for a, b in zip(self._between, [*values, ""], strict=True))


class Saying(NamedTuple):
    """The text that was chosen from several alternatives, with its formulas worked out."""

    text: str
    tone: str | None  # "good", "mixed" or "bad", from the player's side.


class Alternatives:
    """Texts to choose between: the first whose `if` holds, or that has none."""

    def __init__(self, alternatives: Sequence[Alternative]):
        self._options = [
            (optional_formula(each.if_), Template(each.then), each.tone) for each in alternatives
        ]
        self.formulas = [test for test, _, _ in self._options if test]
        self.formulas += [f for _, template, _ in self._options for f in template.formulas]

    def __call__(self, scope: Scope, written: Callable[[Value], str] = show) -> Saying | None:
        """The text that is chosen, or None if every one has an `if` and none holds."""
        for test, template, tone in self._options:
            if test is None or test(scope):
                return Saying(template(scope, written), tone)
        return None

    def names_behind(self, scope: Scope) -> set[str]:
        """The names that decide which text is chosen, and those that it prints."""
        names: set[str] = set()
        for test, template, _ in self._options:
            names |= test.names if test else set()
            if test is None or test(scope):
                return names.union(*(formula.names for formula in template.formulas))
        return set()


class Phrasebook:
    """Gives one of the product's phrases as the game's `words` replace it, blanks filled in."""

    def __init__(self, words: Mapping[str, str], direction: str | None = None):
        self._words = words
        self._is_reversed = direction == "rtl"

    def __call__(self, phrase: str, /, **blanks: object) -> str:
        text = self._words.get(phrase, phrase)
        # English has its own direction, which matters unless it is only words.
        if self._is_reversed and phrase not in self._words and re.search(r"[^A-Za-z ]", text):
            text = left_to_right(text)
        if not blanks:
            return text

        def filled(blank: re.Match[str]) -> str:
            value = show(blanks.get(blank[1], blank[0]))
            return in_own_direction(value) if self._is_reversed else value

        # Not str.format, which would let an author's text reach into Python objects.
        return re.sub(r"\{(\w+)\}", filled, text)

    def show(self, value: object) -> str:
        """As `values.show`, with yes and no in the game's words."""
        phrase = self  # Phrases are collected from the calls that have this name.
        return (
            (phrase("yes") if value else phrase("no")) if isinstance(value, bool) else show(value)
        )


def lower_first(label: str) -> str:
    """A label as it reads mid-sentence. Capitals such as "DC" stay."""
    return label if label[1:2].isupper() else label[:1].lower() + label[1:]
