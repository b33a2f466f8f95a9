"""What a reader might type to find a page, made with no help from any search that it will test.

Plurals are inflect's, British and American spellings are breame's, and the rest are drawn at
random. A query is kept only if it has one plain answer: it is no other page's name or heading.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import inflect
from breame.spelling import get_american_spelling, get_british_spelling

EACH_KIND = 100
KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


@dataclass
class Page:
    """A page or an entry, as every search is given it."""

    title: str
    aliases: list[str]
    text: str
    # Each heading, with the text under it.
    sections: list[tuple[str, str]] = field(default_factory=list)

    @property
    def texts(self):
        return [self.text, *(text for _, text in self.sections)]


class Query(NamedTuple):
    kind: str
    typed: str
    # The numbers of the pages that answer it. There are several where pages share a name.
    right: set[int]


def words(text):
    return re.findall(r"[^\W_]+(?:['’][^\W_]+)?", text.lower())


def plant_aliases(pages, random):
    """Gives some pages another name, as these books have none. It is two of the book's own words,
    so that it has the text to compete with."""
    vocabulary = sorted({word for page in pages for word in words(page.text) if word.isalpha()})
    long_words = [word for word in vocabulary if len(word) > 3]
    for page in random.sample(pages, min(EACH_KIND, len(pages))):
        page.aliases.append(" ".join(random.sample(long_words, 2)))


def queries_for(pages, random):
    named = defaultdict(set)
    for number, page in enumerate(pages):
        for name in (page.title, *page.aliases, *(heading for heading, _ in page.sections)):
            named[" ".join(words(name))].add(number)
    titles = sorted({" ".join(words(page.title)) for page in pages} - {""})
    aliases = sorted({" ".join(words(alias)) for page in pages for alias in page.aliases})
    english = inflect.engine()

    def plural(name):
        is_plural = english.singular_noun(name)
        return None if is_plural or not name[-1].isalpha() else english.plural_noun(name)

    def half_typed(name):
        start = name[: max(4, round(len(name) * 0.7))].strip()
        return start if [each for each in named if each.startswith(start)] == [name] else None

    def changed(kind, names, change):
        for name in random.sample(names, len(names)):
            if (typed := change(name)) and typed not in named:
                yield Query(kind, typed, named[name])

    def as_they_are(kind, names):
        return (Query(kind, name, named[name]) for name in random.sample(names, len(names)))

    kinds = [
        as_they_are("Names", titles),
        changed("Plurals", titles, plural),
        changed("Typos", titles, lambda name: _mistyped(name, random)),
        changed("Spellings", sorted(named), _respelt),
        changed("Half-typed", titles, half_typed),
        as_they_are("Aliases", aliases),
        _phrases(pages, random),
    ]
    return [query for kind in kinds for query in islice(kind, EACH_KIND)]


def _mistyped(name, random):
    """With one letter dropped, swapped with the next, or changed to or joined by a neighbour."""
    places = [at for at, letter in enumerate(name) if "a" <= letter <= "z"]
    if len(places) < 4:
        return None
    at = random.choice(places)
    before, letter, after = name[:at], name[at], name[at + 1 :]
    row = next(row for row in KEYBOARD if letter in row)
    near = random.choice([key for key in row if abs(row.index(key) - row.index(letter)) == 1])
    slips = [after, after[:1] + letter + after[1:], near + after, letter + near + after]
    return before + random.choice(slips)


def _respelt(name):
    """As it is spelt across the Atlantic."""
    british = [get_british_spelling(word) for word in name.split()]
    american = [get_american_spelling(word) for word in name.split()]
    return " ".join(american if british == name.split() else british)


def _phrases(pages, random):
    """Three or four words in a row from a page's text, which no other page has in a row."""
    wholes = [f" {' '.join(words(' '.join(_all_of(page))))} " for page in pages]
    for _ in range(100 * EACH_KIND):
        number = random.randrange(len(pages))
        clause = words(random.choice(re.split(r"[.,:;!?()]", random.choice(pages[number].texts))))
        length = random.choice((3, 4))
        if len(clause) >= length:
            start = random.randrange(len(clause) - length + 1)
            typed = " ".join(clause[start : start + length])
            if [at for at, whole in enumerate(wholes) if f" {typed} " in whole] == [number]:
                yield Query("Phrases", typed, {number})


def _all_of(page):
    return [page.title, page.text, *(part for section in page.sections for part in section)]
