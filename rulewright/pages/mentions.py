"""Makes a page's text live: links for the game's words, and buttons for its dice."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from lxml.html import HtmlElement

from rules_core import RulesError, TooMuchWorkError, odds
from rules_core.dice import find_dice, highest_of, parse, printed_averages
from rulewright.pages.entries import Entry
from rulewright.pages.markdown import new_element
from rulewright.pages.page import Page
from rulewright.pages.passages import Passage
from rulewright.pages.prose import NOT_PROSE, untypeset
from rulewright.pages.volume import Volume
from rulewright.problems import Problems

_WORD = re.compile(r"\w+")
# Dice start with this, and most text has none.
_MAY_HOLD_DICE = re.compile(r"[dD][0-9%F]")
_EXPLOSION = re.compile(r"!!?(?: ?[-+−] ?\d+\b)?(?= [a-z]|[,.;)]|\s*$)")
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}


class _Span(NamedTuple):
    start: int
    end: int
    element: HtmlElement


class LookUps(NamedTuple):
    """What the marking of one page asked about the volume's entries, with the answers."""

    # The key of the entry that each text in italics names, if any.
    emphasised: dict[str, str | None]


class Mentions:
    """Marks the pages of one volume, whose `entries` must all be known."""

    def __init__(self, volume: Volume, problems: Problems):
        self._volume = volume
        self._problems = problems
        self._highest = bool(volume.source and volume.source.game.rules.joined_dice == "highest")
        # Spellings by their first word, so that the cost does not grow with the glossary.
        self._spellings: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
        self._emphasised: dict[str, Entry] = {}
        for entry in volume.entries:
            for name in (entry.name, *entry.aliases):
                first = _WORD.match(name)
                if entry.mentions == "emphasised":
                    self._emphasised.setdefault(untypeset(name).casefold(), entry)
                elif entry.mentions != "never" and first:
                    self._spellings[first[0]].append((untypeset(name), entry))
        for spellings in self._spellings.values():
            spellings.sort(key=lambda spelling: -len(spelling[0]))
        self._linked: set[Entry] = set()
        self._look_ups = LookUps({})

    @property
    def linked_words(self) -> object:
        """The words that are links wherever they stand, and what dice mean.

        A page is marked the same for as long as this stays equal and its look-ups `still_hold`.
        """
        spellings = (each for spellings in self._spellings.values() for each in spellings)
        return self._highest, [(name, entry.key, entry.mentions) for name, entry in spellings]

    def still_hold(self, look_ups: LookUps) -> bool:
        """Whether each of a page's look-ups would find the same now."""
        return all(
            self._key_of_emphasised(text) == key for text, key in look_ups.emphasised.items()
        )

    def mark(self, page: Page) -> LookUps:
        """Change the page's body. Each new link is to `rule:kind:id`."""
        self._linked, self._look_ups = set(), LookUps({})
        self._mark(page.body, page, "", quiet=False)
        return self._look_ups

    def _key_of_emphasised(self, text: str) -> str | None:
        entry = self._emphasised.get(untypeset(text).casefold())
        return entry.key if entry else None

    def _mark(self, element: HtmlElement, page: Page, within: str, quiet: bool) -> None:
        """`within` is the entry being defined, which must not link to itself.

        Where it is `quiet`, as in a heading, nothing is marked.
        """
        name, text = element.tag, element.text
        if name == "a" and not quiet and element.get("href") == f"rule:{text}":
            # A name that the author has linked is its section's first mention.
            self._linked.update(filter(None, [self._volume.entries.find(text or "")]))
        if not isinstance(name, str) or name in NOT_PROSE:
            return
        if name in _HEADINGS:
            self._linked, quiet = set(), True
        if attributes := element.attrib:
            within = attributes.get("data-entry", within)
            quiet = quiet or "data-plain" in attributes or attributes.get("data-is") == "title"
        if name == "em" and text and len(element) == 0 and not quiet:
            key = self._look_ups.emphasised[text] = self._key_of_emphasised(text)
            if key and key != within:
                element.append(_link(key, text))
                element.text = None
                return
        children = list(element)
        if text and self._may_hold_mentions(text, quiet):
            element.text, made = self._split(text, page, within)
            element[0:0] = made
        for child in children:
            self._mark(child, page, within, quiet)
            if (tail := child.tail) and self._may_hold_mentions(tail, quiet):
                child.tail, made = self._split(tail, page, within)
                for new in reversed(made):
                    child.addnext(new)

    def _may_hold_mentions(self, text: str, quiet: bool) -> bool:
        """A quick test, which spares nine texts in ten the full search."""
        if quiet or text.isspace():
            return False
        return bool(_MAY_HOLD_DICE.search(text)) or self._has_first_word(text)

    def _has_first_word(self, text: str) -> bool:
        return not self._spellings.keys().isdisjoint(_WORD.findall(text))

    def _split(self, text: str, page: Page, within: str) -> tuple[str, list[HtmlElement]]:
        """The text before the first new element, and the new elements with the rest as tails."""
        found = [*self._dice(text, page), *self._names(text, within)]
        spans: list[_Span] = []
        for span in sorted(found, key=lambda span: span.start):
            if not spans or span.start >= spans[-1].end:
                spans.append(span)
        starts = [*(span.start for span in spans), len(text)]
        for span, next_start in zip(spans, starts[1:], strict=True):
            span.element.tail = text[span.end : next_start]
        return text[: starts[0]], [span.element for span in spans]

    def _dice(self, text: str, page: Page) -> Iterator[_Span]:
        spans = list(find_dice(text))
        for start, end in spans:
            end = _past_explosion(text, start, end)
            button = new_element(
                "button", {"class": "rw-dice", "type": "button", "data-is": "dice"}
            )
            button.text = text[start:end]
            if self._meant(button.text) != button.text:
                button.set("data-means", self._meant(button.text))
            yield _Span(start, end, button)
        for start, printed, dice in printed_averages(text) if spans else ():
            with suppress(TooMuchWorkError):
                mean = math.floor(odds(self._meant(dice)).mean)
                if mean != printed:
                    written = text[start : text.index(")", start) + 1]
                    problem = f"{written} on '{page.title}' is wrong: the dice average {mean}."
                    search = partial(Passage.places_of_average, written=written)
                    for place in self._volume.places_in(page, search):
                        self._problems.warn(place, problem)

    def _meant(self, dice: str) -> str:
        return highest_of(dice) if self._highest else dice

    def _names(self, text: str, within: str) -> Iterator[_Span]:
        if not self._has_first_word(text):
            return
        plain, end = untypeset(text), 0
        for word in _WORD.finditer(text):
            for name, entry in self._spellings.get(word[0], ()) if word.start() >= end else ():
                stop = word.start() + len(name)
                if plain.startswith(name, word.start()) and not _WORD.match(text, stop):
                    end = stop
                    if entry.key != within and (
                        entry.mentions == "always" or entry not in self._linked
                    ):
                        self._linked.add(entry)
                        yield _Span(word.start(), end, _link(entry.key, text[word.start() : end]))
                    break


def _past_explosion(text: str, start: int, end: int) -> int:
    """Takes in a `!` that can't be ending a sentence: "3d6! damage", or "3d6!" alone in a cell."""
    marks = _EXPLOSION.match(text, end)
    if not marks or (not text[marks.end() :].strip() and text[:start].strip()):
        return end
    try:
        parse(text[start : marks.end()])
    except RulesError:
        return end
    return marks.end()


def _link(key: str, text: str) -> HtmlElement:
    link = new_element("a", {"href": f"rule:{key}"})
    link.text = text
    return link
