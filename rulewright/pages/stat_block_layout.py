"""Lays out a stat block's fields by their shapes, so that any game's fields are all shown."""

import re
from collections.abc import Callable, Iterator, Mapping

from rules_core.html import Html, join, tag
from rules_core.wording import Phrasebook

# These tell the Fantasy Statblocks plugin how to draw a block, and say nothing of the creature.
_LOOKS = ("layout", "columns", "columnWidth", "columnHeight")
_SWITCHES = ("forceColumns", "dice", "render", "bestiary", "statblock")
# The plugin's format has these under the name, with no labels.
_KIND = ("size", "type", "subtype", "alignment")
# In its format, the numbers of these are bonuses.
_SIGNED = ("saves", "skillsaves")
_TEXTS = ("desc", "description", "text")

_FIGURE = re.compile(r"[+−-]?[0-9][0-9/.,]{0,4}")
_WORD_START = re.compile(r"_+|(?<=[a-z])(?=[A-Z])")
_ONE_PARAGRAPH = re.compile(r"<p>((?:(?!</?p>).)*+)</p>", re.DOTALL)
# A line that only looks like a list's item or a quote, as "* Cast before the fight" does.
_OPENS_A_BLOCK = re.compile(r"\A(?:[-+*#>]|[0-9]+(?=[.)]))(?=[.)]?(?: |\Z))")
_STOPS = tuple(".:!?,;。：！？")  # noqa: RUF001
_LONGEST_ITEM_IN_A_LINE = 40
# In pixels. A picture is a portrait beside the name, and must not push the numbers out of sight.
_PICTURE_WIDTH = 110


class StatBlockLayout:
    """`to_html` converts a text as a page's Markdown is converted."""

    def __init__(self, to_html: Callable[[str], str], phrase: Phrasebook):
        self._to_html = to_html
        self._phrase = phrase

    def html(self, fields: Mapping[str, object]) -> Html:
        """The name, then the numbers, then the other short fields, and last the lists of parts."""
        rest = {
            key: _with_links(value)
            for key, value in fields.items()
            if not is_setting(key, value) and value not in (None, "", [], {})
        }
        image, name, *kind = [
            rest.pop(key) if _is_scalar(rest.get(key)) else None
            for key in ("image", "name", *_KIND)
        ]
        words = " · ".join(str(each) for each in kind if each is not None)
        figures = {key: rest.pop(key) for key in list(rest) if _FIGURE.fullmatch(str(rest[key]))}
        rows: list[Mapping[str, object]] = [
            {self._label(key): value for key, value in figures.items()}
        ]
        for key in list(rest):
            if scores := self._scores(key, rest[key]):
                rows.append(scores)
                del rest[key]
        lines = {key: self._in_a_line(value, key in _SIGNED) for key, value in rest.items()}
        facts = {self._label(key): line for key, line in lines.items() if line is not None}
        return tag(
            "div.rw-statblock",
            image is not None and self._picture(str(image)),
            name is not None
            and tag("p.rw-statblock-name", self._inline(name), data_is="name", data_plain=True),
            words and tag("p.rw-statblock-kind", tag("em", self._inline(words))),
            (self._pairs("figures", row) for row in rows if row),
            bool(facts) and self._pairs("facts", facts),
            (self._section(key, rest[key]) for key, line in lines.items() if line is None),
            data_is="statblock",
        )

    def _picture(self, written: str) -> Html:
        if "://" in written:
            return tag("p.rw-statblock-picture", self._inline(f"![|{_PICTURE_WIDTH}](<{written}>)"))
        name = written.removeprefix("!").removeprefix("[[").removesuffix("]]")
        return tag("p.rw-statblock-picture", f"![[{name}|{_PICTURE_WIDTH}]]")

    def _scores(self, key: str, value: object) -> Mapping[str, object]:
        """A row of numbers by their labels, or nothing if the field is not one."""
        if isinstance(value, dict) and all(_FIGURE.fullmatch(str(v)) for v in value.values()):
            is_row = key == "stats"
            return {self._label(name): each for name, each in value.items()} if is_row else {}
        # The plugin's format gives these six by their places alone.
        labels = self._phrase("STR DEX CON INT WIS CHA").split()
        is_row = key == "stats" and isinstance(value, list) and all(map(_is_scalar, value))
        if is_row and isinstance(value, list) and len(value) == len(set(labels)) == len(labels):
            return dict(zip(labels, value, strict=True))
        return {}

    def _pairs(self, meaning: str, pairs: Mapping[str, object]) -> Html:
        items = (
            tag("div", tag("dt", label, data_plain=True), tag("dd", self._inline(value)))
            for label, value in pairs.items()
        )
        return tag(f"dl.rw-statblock-{meaning}", items, data_is=meaning)

    def _in_a_line(self, value: object, is_signed: bool) -> Html | None:
        """A field's value, or None if it is too long or too deep to follow its label."""
        if _is_scalar(value):
            return None if "\n" in str(value).strip() else self._inline(value)
        items = []
        for item in value if isinstance(value, list) else [value]:
            for key, each in item.items() if isinstance(item, dict) else [("", item)]:
                is_part = key == "name" or key in _TEXTS
                if is_part or not _is_scalar(each) or len(str(each)) > _LONGEST_ITEM_IN_A_LINE:
                    return None
                number = f"{each:+}" if is_signed and isinstance(each, int) else each
                items.append(f"{self._label(key)} {number}".strip())
        return self._inline(", ".join(items))

    def _section(self, key: str, value: object) -> Html:
        title = tag("p.rw-statblock-section", self._label(key), data_is="label", data_plain=True)
        return join(title, self._parts(value))

    def _parts(self, value: object) -> Iterator[Html]:
        """A paragraph for each text in `value`, with those inside another part indented."""
        if isinstance(value, list):
            for item in value:
                # The plugin's older way to write a part is `[name, text]`.
                is_pair = isinstance(item, list) and len(item) == 2 and isinstance(item[0], str)
                yield from self._part(*item) if is_pair else self._parts(item)
        elif isinstance(value, dict) and _is_scalar(value.get("name")):
            rest = dict(value)
            text = next((rest.pop(key) for key in _TEXTS if key in rest), None)
            yield from self._part(rest.pop("name"), text)
            # A part's own `traits` need no label, as their place under it says what they are.
            inner = [*self._parts(rest.pop("traits", None)), *self._parts(rest)]
            if inner:
                yield tag("div.rw-statblock-inner", inner, data_is="indented")
        elif isinstance(value, dict):
            for key, each in value.items():
                if each is not None:
                    yield from (
                        self._parts(each) if key in _TEXTS else self._part(self._label(key), each)
                    )
        elif value is not None:
            yield self._blocks(value)

    def _part(self, name: object, value: object) -> Iterator[Html]:
        """A name in bold, which runs on into its text."""
        # Without a stop, "Natural 16+" would run into "4 damage".
        stop = "." if value is not None and not str(name).endswith(_STOPS) else ""
        lead = tag("strong", self._inline(name), stop, data_is="lead")
        if _is_scalar(value) and (blocks := self._blocks(value)).startswith("<p>"):
            yield Html(f"<p>{lead} {blocks.removeprefix('<p>')}")
        elif value and (line := self._in_a_line(value, False)):
            yield tag("p", lead, " ", line)
        else:
            yield tag("p", lead)
            if value:
                yield tag("div.rw-statblock-inner", self._parts(value), data_is="indented")

    def _label(self, key: str) -> str:
        """`hit_dice` is "Hit dice", and `hp` is "HP". A key with capitals of its own keeps them."""
        if key == "skillsaves":
            return self._phrase("Skills")
        if not key[:1].islower():
            return key.replace("_", " ")
        return key.upper() if len(key) <= 2 else _WORD_START.sub(" ", key).capitalize()

    def _inline(self, value: object) -> Html:
        if isinstance(value, Html) or _FIGURE.fullmatch(str(value)):
            return join(value if isinstance(value, Html) else str(value))
        html = self._blocks(" ".join(str(value).split()))
        paragraph = _ONE_PARAGRAPH.fullmatch(html)
        return Html(paragraph[1]) if paragraph else join(str(value))

    def _blocks(self, value: object) -> Html:
        text = str(value).strip()
        if "\n" not in text:
            text = _OPENS_A_BLOCK.sub(lambda sign: f"&#{ord(sign[0][0])};{sign[0][1:]}", text)
        return Html(self._to_html(text))


def is_setting(key: str, value: object) -> bool:
    """Whether a field is only for the plugin, as `dice: true` is and `dice: 2d6` is not."""
    return key in _LOOKS or (key in _SWITCHES and str(value).lower() in ("true", "false", "inline"))


def _is_scalar(value: object) -> bool:
    return isinstance(value, str | int)


def _with_links(value: object) -> object:
    """YAML reads a `[[link]]` that has no quotes as a list in a list. This puts each one back."""
    match value:
        case [[str(name)]]:
            return f"[[{name}]]"
        case list():
            return [_with_links(each) for each in value]
        case dict():
            return {key: _with_links(each) for key, each in value.items()}
    return value
