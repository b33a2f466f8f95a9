"""Compares the words and numbers that went into a step with those that came out of it."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

import regex

MAX_WORDS_NAMED = 6

# A run of digits or a run of letters, so that "3d6" is three of them.
_WORD = regex.compile(r"\d+|\p{L}[\p{L}\p{M}]*")


def lost_words(written: str, shown: str) -> Counter[str]:
    """Each word and number that `written` has more often than `shown`, and by how many times.

    Their order, capitals and punctuation don't count, nor does anything that `shown` adds. A word
    may have been joined to its neighbour, as the halves of "**B**old" are. A number may not, as 6
    and 10 are not 610. The words are given as `words_in` gives them.
    """
    # Nearly all that stands between two spaces arrives as it was, and is quick to count.
    sent, arrived = Counter(written.split()), Counter(shown.split())
    changed = {piece for piece, _ in sent.items() ^ arrived.items()}
    before, after = _count(changed, sent), _count(changed, arrived)
    lost, added = before - after, after - before
    joined = " ".join(added)
    return Counter(
        {word: times for word, times in lost.items() if word.isdecimal() or word not in joined}
    )


def words_in(text: str) -> list[str]:
    """The words and numbers of `text`, in small letters and in one Unicode form."""
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def quoted(words: Iterable[str]) -> str:
    """The first few of `words`, for a message."""
    listed = [f"'{word}'" for word in words]
    more = len(listed) - MAX_WORDS_NAMED
    return ", ".join(listed[:MAX_WORDS_NAMED]) + (f" and {more} more" if more > 0 else "")


def _count(pieces: set[str], times: Counter[str]) -> Counter[str]:
    return Counter(words_in("".join(f"{piece} " * times[piece] for piece in pieces)))
