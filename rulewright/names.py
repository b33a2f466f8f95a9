"""The forms that a name takes: in a template, in an address, and for a reader."""

import re
from functools import lru_cache


@lru_cache(maxsize=1024)  # Every entry of a collection has much the same fields.
def field_name(typed: str) -> str:
    """A field as templates and links name it: `Casting Time` is `casting_time`."""
    return "_".join(re.findall(r"[^\W_]+", typed.lower()))


def slug(text: str) -> str:
    """A name as it stands in an address: `Mage’s Éclair` is `mages-éclair`."""
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", text.lower())))


def label_from(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()
