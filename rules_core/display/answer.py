"""A calculator's answer: the dice, the outcome in words, the results and the working."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_core.calculators.answer import Answer
from rules_core.calculators.calculator import Calculator
from rules_core.dice import Roll, RolledDie
from rules_core.html import Html, join, tag
from rules_core.values import show
from rules_core.wording import Phrasebook

MAX_DICE_SHOWN = 60


class Figure(NamedTuple):
    """One result, as a reader sees it."""

    label: str
    value: str
    # The conditions that made it so, if any did.
    cause: str


def figures(calculator: Calculator, answer: Answer) -> Iterator[Figure]:
    """The labelled results, less those that are empty, unaffected, or what the outcome says."""
    labelled = [name for name in answer.results if calculator.steps[name].label]
    in_outcome = calculator.outcome.names_behind(answer.values) & set(calculator.rule.odds)
    for name in labelled if labelled or answer.outcome else answer.results:
        step, value, label = calculator.steps[name], answer.results[name], calculator.label(name)
        if value is None or (name in in_outcome and isinstance(value, bool | str)):
            continue
        if step.is_worth_showing(answer.values):
            yield Figure(label, calculator.show(name, value), ", ".join(step.causes(answer.values)))


def figures_html(calculator: Calculator, answer: Answer) -> Html:
    shown = [
        tag(
            "div",
            tag("dt", each.label),
            tag("dd", each.value, bool(each.cause) and tag("small", f" {each.cause}")),
        )
        for each in figures(calculator, answer)
    ]
    return join(bool(shown) and tag("dl.rw-figures", shown, data_is="figures"))


def answer_html(calculator: Calculator, answer: Answer) -> Html:
    """The whole answer, coloured by its tone."""
    phrase = calculator.phrase
    throws = [dice_html(throw.roll, phrase, throw.label) for throw in answer.throws]
    working = [tag("li", line) for line in answer.working]
    return tag(
        "div.rw-answer",
        bool(throws) and tag("div.rw-throws", throws, data_is="throws"),
        answer.outcome and tag("p.rw-outcome", answer.outcome, data_is="outcome"),
        figures_html(calculator, answer),
        bool(working) and tag("ul.rw-working", working, data_is="working"),
        data_tone=answer.tone,
    )


def answer_in_words(calculator: Calculator, answer: Answer) -> str:
    """The answer in one line, for a log or a terminal."""
    results = ", ".join(f"{each.label} {each.value}" for each in figures(calculator, answer))
    return " · ".join(filter(None, [answer.outcome, results]))


def dice_html(roll: Roll, phrase: Phrasebook, label: str = "") -> Html:
    """The faces of one roll. Past MAX_DICE_SHOWN, the rest are only counted."""
    dice = [_die(die, roll.expression.letter, phrase) for die in roll.dice[:MAX_DICE_SHOWN]]
    more = len(roll.dice) - len(dice)
    return tag(
        "p.rw-throw",
        bool(label) and tag("span.rw-thrower", f"{label} "),
        dice,
        bool(more) and phrase("and {count} more", count=more),
    )


def _die(die: RolledDie, letter: str, phrase: Phrasebook) -> Html:
    fates = {
        phrase("dropped"): die.dropped,
        phrase("rerolled"): die.rerolled,
        phrase("exploded"): die.exploded,
    }
    fate = [name for name, happened in fates.items() if happened]
    return tag(
        "span.rw-die",
        show(die.face),
        role="img",
        aria_label=", ".join([f"{letter}{die.name[1:]}: {show(die.face)}", *fate]),
        data_is="die",
        data_die=die.name,
        data_spent=die.dropped or die.rerolled,
        data_exploded=die.exploded,
    )
