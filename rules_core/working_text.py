"""Puts the working of an answer into words."""

from fractions import Fraction

from rules_core.values import show, signed
from rules_core.wording import Phrasebook
from rules_core.working import Contribution, Reading, Tally, WorkingLine


def line_text(line: WorkingLine, phrase: Phrasebook) -> str:
    """Such as "Attack: Total: 11 on the die, +2 modifier = 13, reaching DC 12"."""
    parts = []
    if isinstance(line.detail, Tally):
        parts.append(tally_text(line.detail))
    elif isinstance(line.detail, Reading):
        parts.append(reading_text(line.detail, phrase))
    if line.remark is not None:
        parts.append(line.remark)
    titles = [title for title in (line.heading, line.label) if title]
    return ": ".join([*titles, ", ".join(parts)])


def tally_text(tally: Tally) -> str:
    """Such as "10, −2 Blind = 8" or "30 speed × ½ Prone = 15". A lone term needs no total."""
    first, *rest = tally.terms
    text = _term_text(show(first.amount), first)
    for term in rest:
        if tally.operation == "sum":
            text += f", {_term_text(signed(term.amount), term)}"
        else:
            text += f" × {_term_text(show(term.amount), term)}"
    return f"{text} = {show(tally.total)}" if rest else text


def reading_text(reading: Reading, phrase: Phrasebook) -> str:
    """A value as a reader sees it. A bonus has its sign, and a multiplier its ×."""
    value, quantity = reading
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        if quantity == "bonus":
            return signed(value)
        if quantity == "multiplier":
            return f"×{show(value)}"
    return phrase.show(value)


def _term_text(amount: str, term: Contribution) -> str:
    """Such as "+2 ability (Haldi’s Tracking)". A source that ends in the caption stands alone."""
    if term.source and not term.source.endswith(term.caption):
        return f"{amount} {term.caption} ({term.source})"
    return f"{amount} {term.source or term.caption}".rstrip()
