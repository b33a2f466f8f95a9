"""Checks that the words and numbers in an entry's file reached the entry's HTML."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from macros.as_typed import DEFINITION, with_labels_escaped
from macros.entry_layout import needs_label
from rules_core.rules import CollectionRule
from rulewright.lost_words import lost_words, quoted, words_in
from rulewright.names import field_name
from rulewright.problems import Place, Problem
from rulewright.reading.entries import EntryReading

# The letters and digits that are Markdown's own, and are not meant to be read.
_MARKUP = re.compile(
    r"^[ \t>]*+(?:[-+*] ++|\d{1,9}[.)](?: ++|$))++"  # The numbers of a list's items
    r"|^[ \t>]*+(?:```|~~~).*"  # The language of a block of code
    r"|\]\([^\s)]*+|\]\[[^\[\]]*+\]"  # Where a link leads
    r"|&#?\w++;",
    re.MULTILINE,
)
_WITHIN_A_LINE = re.compile(r"</?(?:em|strong|s|a|code)\b[^<>]*+>")
_TAG = re.compile(r"<[^<>]*+>")
_ATTRIBUTE = re.compile(r'="([^"]*+)"')
# These are shown in the game's own words.
_FLAGS = ("yes", "no", "true", "false")


def check_fields(reading: EntryReading, settings: CollectionRule, shown: str) -> list[Problem]:
    """A warning if `shown`, which is the HTML of every field, lacks any of the entry's words."""
    unshown = {settings.id, "aliases"} - {settings.name}
    values = [value for name, value in reading.typed.items() if name not in unshown]
    lost = lost_words(_written(values, settings.hide), _text_of(shown))
    return _warnings(reading, list(lost))


def check_printed(
    reading: EntryReading, settings: CollectionRule, printed: Sequence[object], shown: str
) -> list[Problem]:
    """As `check_fields`, for the HTML of a template, and only the values that it `printed`."""
    fields = reading.entry.fields if reading.entry else {}
    # A field that was printed whole is compared as its file has it.
    as_typed = {id(fields[name]): value for name, value in reading.typed.items() if name in fields}
    values = {id(each): as_typed.get(id(each), each) for each in printed if _is_data(each)}
    text = _text_of(shown)
    lost = lost_words(_written(values.values(), settings.hide), text)
    return _warnings(reading, [word for word in lost if not _is_joined(word, text)])


def fields_never_named(
    fields: Iterable[str], settings: CollectionRule, templates: Iterable[str]
) -> list[str]:
    """The fields that no reader can see, as neither the `templates` nor the list has them."""
    named = {word for text in templates for word in re.findall(r"\w+", text)}
    named |= {settings.name, settings.id, "aliases", *settings.columns, *settings.filters}
    return [name for name in fields if name not in named and name not in settings.hide]


def _is_data(value: object) -> bool:
    """Whether an entry could hold it. What a template works out, such as ⅔, is not checked."""
    return type(value) in (str, int, list, dict)


def _is_joined(word: str, text: str) -> bool:
    """A template may join a number to what is beside it, as `{{ tens }}0` does."""
    return word.isdecimal() and bool(re.search(rf"\d{word}|{word}\d", text))


def _written(values: Iterable[object], hidden: Sequence[str]) -> str:
    return "\n".join(text for value in values for text in _texts_in(value, hidden))


def _texts_in(value: object, hidden: Sequence[str]) -> Iterator[str]:
    """Each text in a value at any depth, with the keys that label something."""
    if isinstance(value, list):
        for each in value:
            yield from _texts_in(each, hidden)
    elif isinstance(value, dict):
        for key, each in value.items():
            if field_name(str(key)) not in hidden and (texts := list(_texts_in(each, hidden))):
                yield from texts
                if needs_label(key):
                    yield str(key)
    elif isinstance(value, str | int) and (text := str(value).strip()):
        if "]:" in text:
            text = DEFINITION.sub("", with_labels_escaped(text))
        yield "" if text.lower() in _FLAGS else _MARKUP.sub(" ", text)


def _text_of(markup: str) -> str:
    """All that a reader can get at, which includes a link's title and a picture's description."""
    attributes = _ATTRIBUTE.findall(markup)
    return html.unescape(" ".join([_TAG.sub(" ", _WITHIN_A_LINE.sub("", markup)), *attributes]))


def _warnings(reading: EntryReading, lost: Sequence[str]) -> list[Problem]:
    """One warning, at the line of the entry that has most of the `lost` words."""
    if not lost or reading.entry is None:
        return []
    wanted = set(lost)
    counts = [len(wanted.intersection(words_in(line))) for line in reading.written.split("\n")]
    place = Place(reading.place.file, reading.place.line + counts.index(max(counts)))
    problem = (
        f"The page of '{reading.entry.name}' leaves out {quoted(lost)}. Look for a sign near "
        "there that Markdown takes for its own, and put a backslash before it."
    )
    return [Problem(place, problem, warning=True)]
