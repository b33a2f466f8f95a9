"""The forms that a name takes: in a template, in an address, and for a reader."""

import re
from functools import lru_cache

lazy import regex

# Python's \w leaves out combining marks, which are the vowels of Hindi and Thai. A variation
# selector is a mark too, but only chooses how an emoji is drawn.
_WORD_WITH_MARKS = r"(?V1)[\p{L}\p{N}_][[\p{L}\p{N}_\p{Mn}\p{Mc}]--\p{Variation_Selector}]*"


@lru_cache(maxsize=1024)  # Every entry of a collection has much the same fields.
def field_name(typed: str) -> str:
    """A field as templates and links name it: `Casting Time` is `casting_time`."""
    return "_".join(_words(typed.lower().replace("_", " ")))


def slug(text: str) -> str:
    """A name as it stands in an address: `Mage’s Éclair` is `mages-éclair`."""
    return "-".join(_words(re.sub("['’]", "", text.lower())))


def slug_without_marks(text: str) -> str:
    """As `slug`, but broken at each combining mark, as in the addresses that release 0.1 made."""
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", text.lower())))


def is_id(text: str) -> bool:
    """Whether it is a word, or several with hyphens between them."""
    return bool(text) and text[0] != "-" and "".join(_words(text)) == text.replace("-", "")


def label_from(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text) if text.isascii() else regex.findall(_WORD_WITH_MARKS, text)
