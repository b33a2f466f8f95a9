"""Lays out an entry's fields, of whatever shape and depth, so that none is left out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from macros.data_markdown import markdown
from rules_core.collections import PROSE_FIELDS, Collection, CollectionEntry, Flag
from rules_core.decimals import TypedDecimal
from rules_core.html import Content, Html, join, tag
from rules_core.wording import Phrasebook

# Inside a field, these keys give a part its name or its text, and so need no label.
NAME_KEYS = ("name", "title")
TEXT_KEYS = (*PROSE_FIELDS, "entries")

# Anything longer reads badly as one fact among others.
_LONGEST_FACT = 120
_TABLE_ROW = re.compile(r"(?<=\|)\n\n(?=\|)")
_EMPTY: Sequence[object] = (None, "", [], {})


class EntryLayout:
    """Shows fields. A *part* is a mapping inside a field, such as one of a monster's actions."""

    def __init__(self, phrase: Phrasebook):
        self._phrase = phrase

    def fields_html(self, collection: Collection, entry: CollectionEntry) -> Html:
        """Short fields as a list of facts, then the prose, then a section for each long field."""
        facts: list[Content] = []
        texts: list[Content] = []
        sections: list[Content] = []
        for name, value in entry.fields.items():
            label = collection.labels[name]
            if name in (*collection.identity, "aliases") or value in _EMPTY:
                continue
            if name in collection.prose:
                texts.append([bool(texts) and tag("h2", label), self.prose(value)])
            elif self._is_long(value):
                sections.append([tag("h2", label), self.prose(value)])
            else:
                facts.append(tag("div", tag("dt", label), tag("dd", self.one_line(value))))
        return join(bool(facts) and tag("dl.rw-facts", facts, data_is="facts"), texts, sections)

    def one_line(self, value: object) -> str:
        """All of a value as plain text, such as "Spear (damage d8, reach 10), Net"."""
        match value:
            case Flag("yes" | "no"):
                return self._phrase.show(bool(value))
            case TypedDecimal():
                return value.text
            case list():
                return _in_a_row([self.one_line(each) for each in value])
            case dict():
                name, rest = _name_and_rest(value)
                details = _in_a_row([self._labelled(key, each) for key, each in rest.items()])
                if name is None:
                    return details
                return f"{self.one_line(name)} ({details})" if details else self.one_line(name)
        return "" if value is None else " ".join(str(value).split())

    def prose(self, value: object) -> Html:
        """All of a value as paragraphs. Its text is Markdown, and each part leads with its name."""
        if isinstance(value, dict):
            return join(self._part(value, is_item=False))
        blocks: list[Content] = []
        for are_nested, run in groupby(_listed(value), lambda each: isinstance(each, list | dict)):
            if are_nested:
                blocks += map(self._nested, run)
            else:
                # A list or a table can go on from one paragraph to the next.
                blocks.append(markdown(_TABLE_ROW.sub("\n", "\n\n".join(map(self._text, run)))))
        return join(blocks)

    def _labelled(self, key: str, value: object) -> str:
        line = self.one_line(value)
        if _is_text_key(key):
            return line
        holds_several = isinstance(value, list | dict) and len(value) > 1
        return f"{_spaced(key)} ({line})" if holds_several else f"{_spaced(key)} {line}".strip()

    def _is_long(self, value: object) -> bool:
        """Whether it needs paragraphs of its own."""
        if isinstance(value, str):
            return "\n" in value and len(value) > _LONGEST_FACT
        if not isinstance(value, list | dict):
            return False
        if isinstance(value, dict) and any(map(_is_text_key, value)):
            return True
        inside = [*value.values()] if isinstance(value, dict) else value
        if any(len(each) > _LONGEST_FACT for each in inside if isinstance(each, str)):
            return True
        has_parts = any(isinstance(each, dict) for each in inside)
        return any(map(self._is_long, inside)) or (
            has_parts and len(self.one_line(value)) > _LONGEST_FACT
        )

    def _text(self, value: object) -> str:
        is_text = isinstance(value, str) and not isinstance(value, Flag)
        return str(value) if is_text else self.one_line(value)

    def _nested(self, value: object) -> Html:
        if isinstance(value, dict):
            return join(self._part(value, is_item=True))
        return self.prose(value) if self._is_long(value) else tag("p", self.one_line(value))

    def _part(self, part: Mapping[str, object], *, is_item: bool) -> Iterator[Html]:
        """Its name and text, then a line of its short fields, then a list of its long ones.

        The fields of a list's item stay together, even if it has no name.
        """
        name, rest = _name_and_rest(part)
        texts = [each for key, each in rest.items() if _is_text_key(key)]
        others = {key: each for key, each in rest.items() if not _is_text_key(key)}
        if name is None and not texts and not (is_item and len(others) > 1):
            # Each key names a part, as in {Bite: Deals 2d6., Dodge: Moves away.}.
            yield from (self._under(key, each) for key, each in others.items())
            return
        long = {key: each for key, each in others.items() if self._is_long([each])}
        facts = "; ".join(
            join(tag("em", f"{_capitalised(key)}:"), " ", self.one_line(each))
            for key, each in others.items()
            if key not in long
        )
        body = join(map(self._body, texts), bool(facts) and tag("p", Html(facts)))
        yield body if name is None else _led_by(self.one_line(name), body)
        if long:
            yield tag("ul", (tag("li", self._under(key, each)) for key, each in long.items()))

    def _under(self, key: str, value: object) -> Html:
        is_short = isinstance(value, list | dict) and not self._is_long(value)
        body = tag("p", self.one_line(value)) if is_short else self._body(value)
        return _led_by(_capitalised(key), body)

    def _body(self, value: object) -> Html:
        """What follows a part's name. Parts within it are set in from it, as a list."""
        if isinstance(value, dict):
            return tag("ul", tag("li", self.prose(value)))
        return join(
            tag("ul", (tag("li", self._nested(each)) for each in run))
            if are_parts
            else self.prose(list(run))
            for are_parts, run in groupby(_listed(value), lambda each: isinstance(each, dict))
        )


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _name_and_rest(part: Mapping[str, object]) -> tuple[object, dict[str, object]]:
    """A part's name, or None, and its other keys. In {light, thrown} the keys are all there is."""
    filled = {key: each for key, each in part.items() if each not in _EMPTY}
    rest = filled or {key: each for key, each in part.items() if needs_label(key)}
    keys = [key for wanted in NAME_KEYS for key in filled if str(key).lower() == wanted]
    return (rest.pop(keys[0]) if keys else None), rest


def _led_by(name: str, body: Html) -> Html:
    """`body`, with the name in bold at the start of its first paragraph."""
    stop = "" if name.endswith((".", ":", "!", "?", "。", "\uff1a")) else "."
    lead = tag("strong", markdown(name, inline=True), stop)
    if body.startswith("<p>"):
        return Html(f"<p>{lead} {body.removeprefix('<p>')}")
    return join(tag("p", lead), body)


def _in_a_row(texts: Sequence[str]) -> str:
    """The texts between commas, or between semicolons if commas would run them together."""
    has_commas = any(", " in re.sub(r"\([^()]*\)", "", text) for text in texts)
    return ("; " if has_commas else ", ").join(filter(None, texts))


def needs_label(key: object) -> bool:
    """Whether a part's key is shown beside its value."""
    return str(key).lower() not in (*NAME_KEYS, *TEXT_KEYS)


def _is_text_key(key: object) -> bool:
    return str(key).lower() in TEXT_KEYS


def _spaced(key: object) -> str:
    return str(key).replace("_", " ")


def _capitalised(key: object) -> str:
    label = _spaced(key)
    return label[:1].upper() + label[1:] if label.islower() and label[1:2].isalpha() else label
