"""Makes a page's text live: links for the game's words, and buttons for its dice."""

from collections.abc import Iterator
from typing import NamedTuple

from lxml.html import HtmlElement

from rulewright.pages.anchors import HEADINGS
from rulewright.pages.dice_buttons import DiceButtons
from rulewright.pages.entries import Entry
from rulewright.pages.markdown import new_element
from rulewright.pages.page import Page
from rulewright.pages.prose import NOT_PROSE, untypeset
from rulewright.pages.spellings import Evidence, Mention, Spellings
from rulewright.pages.volume import Volume
from rulewright.problems import Problems

# A sentence runs on through these, and starts afresh in any other element.
_INLINE = {"a", "abbr", "b", "button", "code", "em", "i", "kbd", "mark", "span", "strong", "u"}

# Where a new element's text starts and ends.
type _Span = tuple[int, int, HtmlElement]


class _Text(NamedTuple):
    """An element's text or its tail, with what may be marked in it."""

    element: HtmlElement
    is_tail: bool
    spans: list[_Span]


class LookUps(NamedTuple):
    """What the marking of one page asked about the volume's entries, with the answers."""

    # The key of the entry that each text in italics names, if any.
    emphasised: dict[str, str | None]


class Mentions:
    """Marks the pages of one volume, whose `entries` must all be known."""

    def __init__(self, volume: Volume, problems: Problems):
        self._volume = volume
        self._dice = DiceButtons(volume, problems)
        self._linked = [each for each in volume.entries if each.mentions in ("always", "first")]
        self._spellings = Spellings(self._linked, volume.language)
        self._emphasised: dict[str, Entry] = {}
        for entry in volume.entries:
            for name in (entry.name, *entry.aliases) if entry.mentions == "emphasised" else ():
                self._emphasised.setdefault(untypeset(name).casefold(), entry)
        self._look_ups = LookUps({})
        # The page's texts that hold something to mark.
        self._texts: list[_Text] = []
        # The mentions since the last heading. One that the author has linked has no text.
        self._section: list[tuple[Mention, _Text | None]] = []
        # The last text of the paragraph so far.
        self._before = ""

    @property
    def linked_words(self) -> object:
        """The words that are links wherever they stand, and how dice are read.

        A page is marked the same for as long as this stays equal and its look-ups `still_hold`.
        """
        words = [(e.key, e.name, e.aliases, e.mentions, e.is_exact) for e in self._linked]
        return self._volume.language, self._dice.letters, self._dice.joins_by_highest, words

    def still_hold(self, look_ups: LookUps) -> bool:
        """Whether each of a page's look-ups would find the same now."""
        return all(
            self._key_of_emphasised(text) == key for text, key in look_ups.emphasised.items()
        )

    def mark(self, page: Page) -> LookUps:
        """Change the page's body. Each new link is to `rule:kind:id`."""
        self._look_ups, self._texts = LookUps({}), []
        self._read(page.body, page, "", quiet=False)
        self._end_section()
        for text in self._texts:
            _insert_spans(text)
        return self._look_ups

    def _key_of_emphasised(self, text: str) -> str | None:
        entry = self._emphasised.get(untypeset(text).casefold())
        return entry.key if entry else None

    def _read(self, element: HtmlElement, page: Page, within: str, quiet: bool) -> None:
        """`within` is the entry being defined, which must not link to itself.

        Where it is `quiet`, as in a heading, nothing is marked.
        """
        name, text = element.tag, element.text
        if not isinstance(name, str):
            return
        # A name that the author has linked counts as a mention in its section.
        is_linked_name = name == "a" and not quiet and element.get("href") == f"rule:{text}"
        if is_linked_name and (entry := self._volume.entries.find(text or "")):
            self._section.append((Mention(0, 0, entry, Evidence.SURE), None))
        if name not in _INLINE:
            self._before = ""
        if name in NOT_PROSE:
            self._before = text or self._before
            return
        if name in HEADINGS:
            self._end_section()
            quiet = True
        if attributes := element.attrib:
            within = attributes.get("data-entry", within)
            quiet = quiet or "data-plain" in attributes or attributes.get("data-is") == "title"
        if name == "em" and text and len(element) == 0 and not quiet:
            key = self._look_ups.emphasised[text] = self._key_of_emphasised(text)
            if key and key != within:
                element.append(_link(key, text))
                element.text, self._before = None, text
                return
        if text and not quiet and not text.isspace():
            self._read_text(element, text, page, within, is_tail=False)
        for child in element:
            self._read(child, page, within, quiet)
            if (tail := child.tail) and not quiet and not tail.isspace():
                self._read_text(child, tail, page, within, is_tail=True)

    def _read_text(
        self, element: HtmlElement, text: str, page: Page, within: str, *, is_tail: bool
    ) -> None:
        dice = list(self._dice.find(text, page))
        mentions = [m for m in self._spellings.find(text, self._before) if m.entry.key != within]
        self._before = text
        if dice or mentions:
            found = _Text(element, is_tail, dice)
            self._texts.append(found)
            self._section += ((mention, found) for mention in mentions)

    def _end_section(self) -> None:
        for mention, text in _chosen(self._section):
            if text:
                words = _words_of(text)[mention.start : mention.end]
                text.spans.append((mention.start, mention.end, _link(mention.entry.key, words)))
        self._section = []


def _chosen[T](section: list[tuple[Mention, T]]) -> Iterator[tuple[Mention, T]]:
    """The mentions to link. An entry that gets one link gets it at the first of its surest."""
    surest: dict[Entry, tuple[Mention, T]] = {}
    for mention, place in section:
        entry = mention.entry
        if entry.mentions == "always":
            yield mention, place
        elif entry not in surest or mention.evidence > surest[entry][0].evidence:
            surest[entry] = mention, place
    yield from surest.values()


def _words_of(text: _Text) -> str:
    return (text.element.tail if text.is_tail else text.element.text) or ""


def _insert_spans(text: _Text) -> None:
    """Of two spans that overlap, the one that starts first is kept."""
    words, element = _words_of(text), text.element
    spans: list[_Span] = []
    for span in sorted(text.spans, key=lambda span: span[0]):
        if not spans or span[0] >= spans[-1][1]:
            spans.append(span)
    starts = [*(start for start, _, _ in spans), len(words)]
    for (_, end, new), next_start in zip(spans, starts[1:], strict=True):
        new.tail = words[end:next_start]
    made = [new for _, _, new in spans]
    if text.is_tail:
        element.tail = words[: starts[0]]
        for new in reversed(made):
            element.addnext(new)
    else:
        element.text = words[: starts[0]]
        element[0:0] = made


def _link(key: str, text: str) -> HtmlElement:
    link = new_element("a", {"href": f"rule:{key}"})
    link.text = text
    return link
