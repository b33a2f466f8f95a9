"""Makes a PDF's text fit to set from right to left."""

from typing import Any

from rules_core.direction import MARK_OF_THE_LEFT, with_figures_in_order
from rules_core.model import Json
from rulewright.foreign_text import runs_from_the_left
from rulewright.printing.nodes import TEXTS, text_of
from rulewright.printing.texts import with_texts


def in_reading_order(data: Json) -> Json:
    """A copy of a job's data, in which dice, numbers and foreign paragraphs read from the left."""
    copy: Json = with_texts(data, with_figures_in_order)
    waiting: list[Any] = [copy]
    while waiting:
        each = waiting.pop()
        if isinstance(each, list):
            waiting += each
        elif isinstance(each, dict):
            waiting += each.values()
            if each.get("t") in TEXTS and runs_from_the_left(text_of(each["c"])):
                each["c"] = [MARK_OF_THE_LEFT, *each["c"], MARK_OF_THE_LEFT]
    return copy
