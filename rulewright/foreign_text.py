"""Finds the paragraphs of a right-to-left book that run the other way, as a licence often does.

With a MARK_OF_THE_LEFT at each end, such a paragraph keeps its punctuation and numbers where they
were typed, and is still aligned with its neighbours.
"""

import unicodedata


def runs_from_the_left(text: str) -> bool:
    """Whether a text has letters that are written from the left, and none from the right."""
    kinds = set(map(unicodedata.bidirectional, set(text)))
    return "L" in kinds and kinds.isdisjoint(("R", "AL"))
