"""Tells whether a word is another word in a different number, gender or case."""

import re
import unicodedata
from functools import cache
from itertools import takewhile

import Stemmer  # type: ignore[import-not-found]

_SHORTEST_STEM = 3
# The most that inflecting a word takes off its end, as Russian's слепой loses in слепого.
_LONGEST_CHANGE = 2

# A stemmer also gives "poison" for "Poisoned", and "port" for both "portée" and "porter". So in
# these languages two words must also differ as the forms of a noun or an adjective do. A pattern
# has what the name ends with, a slash, and what the word has instead.
_ENDINGS = {
    "ca": r"/e?s|e?s/|a/es|es/a",
    "de": r"/(e[mnrs]?|ern|[ns]|nen|sen?)|(e|e?n)/",
    "en": r"/e?s|e?s/|y/ies|ies/y",
    "es": r"/e?s|e?s/|os?/as?|ón/ones|z/ces",
    "fr": r"/(e?s|e|x)|[sx]/|l/ux",
    "it": r"o/[aie]|a/h?e|e/i|o/hi|i/[oe]|e/a",
    "pt": r"/e?s|e?s/|os?/as?|ão/ões|l/is|m/ns",
    "ru": r".{0,2}/(?!.*(ть|[аеиюя]т|ее|ен|[аи]л[аио]?)$).*",
    "tr": r"/.+|[çkpt]/[bcdgğ].+",
}
_NO_UMLAUTS = str.maketrans("äöüё", "aouе")
# Hebrew has no stemmer, and writes "the", "and", "in" and the like as part of the next word.
_HEBREW_PREFIX = re.compile(r"ו?ש?[בהכלמ]?")


class Inflections:
    """The forms of words in one language. Without a stemmer for it, a word has only one form."""

    def __init__(self, code: str):
        self._stemmer = _stemmer("no" if code in ("nb", "nn") else code)
        self._endings = _ENDINGS.get(code)

    def stem(self, word: str) -> str:
        """What all the forms of a word have in common."""
        word = _folded(word)
        return self._stemmer.stemWord(word) if self._stemmer else word

    def stems_of_forms(self, name: str) -> set[str]:
        """A stemmer may cut a bare name shorter than its longer forms, as it does in Turkish."""
        return {self.stem(name), _folded(name)}

    def stems(self, word: str) -> list[str]:
        """The stem of each name that a word in running text could be a form of."""
        stems = [self.stem(word), *_without_prefix(word)]
        # A stemmer does not know that DCs is a plural.
        if word.endswith("s") and _is_abbreviation(word) and self.stem(word[:-1]) not in stems:
            stems.append(self.stem(word[:-1]))
        return stems

    def is_form_of(self, name: str, word: str) -> bool:
        """Whether `word` can stand for `name`. Capitals matter only in an abbreviation."""
        if _is_abbreviation(name):
            name, word = (unicodedata.normalize("NFKC", each) for each in (name, word))
            return word in (name, f"{name}s", name.upper())
        name, word = _folded(name), _folded(word)
        if word == name or name in _without_prefix(word):
            return True
        stem = self.stem(name)
        if self.stem(word) not in (stem, name) or min(len(name), len(word)) < _SHORTEST_STEM:
            return False
        if self._endings:
            pairs = zip(name.translate(_NO_UMLAUTS), word.translate(_NO_UMLAUTS), strict=False)
            shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            return bool(re.fullmatch(self._endings, f"{name[shared:]}/{word[shared:]}"))
        # A name that loses much to the stemmer is made from another word, which is not the same.
        return len(name) - len(stem) <= _LONGEST_CHANGE or name[:-_LONGEST_CHANGE] in word


def _is_abbreviation(word: str) -> bool:
    """Such as WIL or AoE, which would be another word without its capitals."""
    return word[1:] != word[1:].lower()


@cache
def _stemmer(code: str) -> Stemmer.Stemmer | None:
    try:
        return Stemmer.Stemmer(code)
    except KeyError:
        return None


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).replace("İ", "i").lower()


def _without_prefix(word: str) -> list[str]:
    if word.isascii():
        return []
    prefix = _HEBREW_PREFIX.match(word)
    longest = min(prefix.end() if prefix else 0, len(word) - _SHORTEST_STEM)
    return [word[length:] for length in range(1, longest + 1)]
