"""Recognises what a brew repeats around its pages. The book makes its own."""

import re

from rulewright.importing.attributes import Attributes
from rulewright.importing.lines import plain_text
from rulewright.importing.manuscript import Manuscript

_MAX_WORDS_IN_A_FOOTER = 12


def is_furniture(
    element: Attributes, words: str, numbers: list[int], manuscript: Manuscript
) -> bool:
    """Whether an element is a page number, a footer or a watermark. If so, it is noted as left out.

    `numbers` are the lines that it is on.
    """
    if not manuscript.is_brew or element.classes.isdisjoint(
        ("pageNumber", "footnote", "watermark")
    ):
        return False
    text = plain_text(words, manuscript.held)
    # A footer's class is also used for a cover's blurb, and for a real note.
    if len(text.split()) > _MAX_WORDS_IN_A_FOOTER or re.search(r"^[*†]|\w{3}[.!?]$", text):
        return False
    message = "Page numbers, footers and watermarks are left out. The book has its own."
    manuscript.omissions.add_with_words(numbers, message)
    return True
