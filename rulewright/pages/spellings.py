"""Finds a game's names in running text, in any script, and weighs how sure each find is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

# Text in Latin letters needs neither of these.
lazy import regex
lazy from icu4py.breakers import WordBreaker

from rulewright.languages import ENGLISH, language_of
from rulewright.pages.entries import Entry
from rulewright.pages.inflections import Inflections

_LATIN_WORD = re.compile(r"\w+")
_BEYOND_LATIN = re.compile(r"[^\0-\u02af\u2010-\u206f\u2190-\u22ff]")
# Chinese, Japanese, and Thai with its neighbours put no spaces between words.
_UNSPACED = r"[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Line_Break=SA}]&&\w]"
_ENDS_A_SENTENCE = re.compile(r"(?:\A|[.!?…:;。！？])[\W_]*\Z")
_LOOK_BACK = 12
_GOES_ON = re.compile(r"\s+[^\W\d]")
# In English, the word before one of these is most likely a verb, as in "Save the die".
_OBJECT = re.compile(r"\s+(?:an?|the|your|their)\b")
_PLAIN_SIGNS = str.maketrans("’−–‑＋－", "'---+-")
# Korean joins these to a noun. They tell 독 in 독을 from the 독 that only starts 독서.
_PARTICLES = re.compile("(?:[은는이가을를의에와과도만로]|으로|에서|에게|이나|부터|까지){0,2}")


class Evidence(IntEnum):
    """How sure it is that some words mean the game's term, and not what they always mean."""

    # "Light a torch", where any word would have a capital.
    STARTS_A_SENTENCE = 1
    # "a light dagger", for the term Light.
    LACKS_CAPITALS = 2
    SURE = 3


class Mention(NamedTuple):
    start: int
    end: int
    entry: Entry
    evidence: Evidence


class _Spelling(NamedTuple):
    """A name or an alias, cut into words."""

    entry: Entry
    words: list[str]
    # What stands before, between and after the words, such as the + of "+1 Forward".
    gaps: list[str]


type _Word = re.Match[str] | regex.Match[str]


class Spellings:
    """The names and aliases of `entries`, in the forms that a `language` gives them."""

    def __init__(self, entries: Iterable[Entry], language: str):
        self._language = language
        code = language_of(language).code
        self._inflections, self._is_english = Inflections(code), code == ENGLISH
        # By the stem of their first word, so that the cost does not grow with the glossary.
        self._by_stem: dict[str, list[_Spelling]] = defaultdict(list)
        for entry in entries:
            for name in (entry.name, *entry.aliases):
                if words := [word[0] for word in _word_pattern(name).finditer(name)]:
                    gaps = list(map(_plain, _word_pattern(name).split(name.strip())))
                    spelling = _Spelling(entry, words, gaps)
                    for stem in self._inflections.stems_of_forms(words[0]):
                        self._by_stem[stem].append(spelling)
        # Each word that has been met, and those of them that can start a mention.
        self._seen: set[str] = set()
        self._starting_with: dict[str, list[_Spelling]] = {}

    def find(self, text: str, before: str) -> Iterator[Mention]:
        """Each mention in `text`, in order. `before` is what leads up to it in its paragraph."""
        pattern = _word_pattern(text)
        # This quick test spares most texts the full search.
        if not self._by_stem or not self._any_can_start(pattern.findall(text)):
            return
        words: list[_Word] = list(pattern.finditer(text))
        run, end = _Run(text, before, self._language), 0
        for place, word in enumerate(words):
            for spelling in self._starting_with.get(word[0], ()):
                found = self._match(spelling, words[place : place + len(spelling.words)], run)
                if found and found.start >= end:
                    end = found.end
                    yield found
                    break

    def _any_can_start(self, words: list[str]) -> bool:
        if not self._seen.issuperset(words):
            for word in set(words) - self._seen:
                if not self._by_stem.keys().isdisjoint(self._inflections.stems(word)):
                    self._starting_with[word] = self._look_up(word)
            self._seen.update(words)
        return not self._starting_with.keys().isdisjoint(words)

    def _look_up(self, word: str) -> list[_Spelling]:
        """The spellings that can start with `word`: the longest first, and then the nearest."""
        found = [
            spelling
            for stem in self._inflections.stems(word)
            for spelling in self._by_stem.get(stem, ())
            if self._is_form(spelling.entry, spelling.words[0], word)
        ]
        return sorted(
            found,
            key=lambda each: (
                -len(each.words),
                -len("".join(each.gaps)),
                each.words[0] != word,
                each.words[0].lower() != word.lower(),
            ),
        )

    def _is_form(self, entry: Entry, name: str, word: str) -> bool:
        return word == name if entry.is_exact else self._inflections.is_form_of(name, word)

    def _match(self, spelling: _Spelling, words: Sequence[_Word], run: _Run) -> Mention | None:
        entry, text, (lead, *gaps, trail) = spelling.entry, run.text, spelling.gaps
        if len(words) < len(spelling.words):
            return None
        for name, gap, last, word in zip(spelling.words[1:], gaps, words, words[1:], strict=False):
            if _plain(text[last.end() : word.start()]) != gap:
                return None
            if not self._is_form(entry, name, word[0]):
                return None
        first, final = words[0].start(), words[-1].end()
        start, end = first - len(lead), final + len(trail)
        if start < 0 or (_plain(text[start:first]), _plain(text[final:end])) != (lead, trail):
            return None
        if not run.stands_alone(start, end):
            return None
        evidence = _weighed(spelling.words, [word[0] for word in words], run, start, end)
        is_verb = self._is_english and evidence < Evidence.SURE and _OBJECT.match(text, end)
        return (
            None if is_verb and entry.mentions == "first" else Mention(start, end, entry, evidence)
        )


def _weighed(names: list[str], words: list[str], run: _Run, start: int, end: int) -> Evidence:
    pairs = zip(names, words, strict=True)
    if any(name[0].isupper() and word[0].islower() for name, word in pairs):
        return Evidence.LACKS_CAPITALS
    if len(words) == 1 and words[0].istitle() and run.starts_a_sentence(start, end):
        return Evidence.STARTS_A_SENTENCE
    return Evidence.SURE


class _Run:
    """A text with no markup in it."""

    def __init__(self, text: str, before: str, language: str):
        self.text = text
        self._before = before[-_LOOK_BACK:]
        self._language = language

    def starts_a_sentence(self, start: int, end: int) -> bool:
        """A word that stands by itself, as in a cell or a list, starts none."""
        before = self._before + self.text[max(0, start - _LOOK_BACK) : start]
        return bool(_ENDS_A_SENTENCE.search(before) and _GOES_ON.match(self.text, end))

    def stands_alone(self, start: int, end: int) -> bool:
        """Whether it is more than a piece of some longer word, in a script that runs words on."""
        text, name = self.text, self.text[start:end]
        if _is_latin(name):
            return True
        if regex.search(r"\p{Hangul}", name):
            if start and regex.fullmatch(r"\p{Hangul}{2}", text[start - 1 : start + 1]):
                return False
            ending = regex.match(r"\p{Hangul}{0,9}", text, pos=end)
            return len(name) > 1 or bool(ending and _PARTICLES.fullmatch(ending[0]))
        # Two ideographs seldom meet by chance, and ICU's dictionary lacks a game's own words.
        if regex.fullmatch(r"\p{Han}{2,}", name) or not regex.search(_UNSPACED, name, regex.V1):
            return True
        return start in self._breaks and end in self._breaks

    @cached_property
    def _breaks(self) -> set[int]:
        # ICU's own offsets count an emoji or a rare ideograph as two characters.
        return set(accumulate(map(len, WordBreaker(self.text, self._language)), initial=0))


def _is_latin(text: str) -> bool:
    """Whether it has only Latin letters and common signs, whose words are quick to find."""
    return text.isascii() or not _BEYOND_LATIN.search(text)


def _word_pattern(text: str) -> re.Pattern[str] | regex.Pattern[str]:
    return _LATIN_WORD if _is_latin(text) else _any_word()


@cache
def _any_word() -> regex.Pattern[str]:
    """A word with its combining marks, or one character of a script that runs words on."""
    run_on = rf"[{_UNSPACED}\p{{Hangul}}]"
    return regex.compile(rf"[\w--{run_on}]+|{run_on}", regex.V1)


def _plain(gap: str) -> str:
    """Without the differences that typesetting makes."""
    return re.sub(r"\s+", " ", gap.translate(_PLAIN_SIGNS))
