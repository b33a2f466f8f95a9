"""Compares the words and numbers that went into a step with those that came out of it."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from string import punctuation

import regex

MAX_WORDS_NAMED = 6

# A run of digits or a run of letters, so that "3d6" is three of them.
_WORD = regex.compile(r"\d+|\p{L}[\p{L}\p{M}]*")
_SIGNS_AS_SPACES = bytes.maketrans(punctuation.encode(), b" " * len(punctuation))


def lost_words(written: str, shown: str) -> Counter[str]:
    """Each word and number that `written` has more often than `shown`, and by how many times.

    Their order, capitals and punctuation don't count, nor does anything that `shown` adds. A word
    may have been joined to its neighbour, as the halves of "**B**old" are. A number may not, as 6
    and 10 are not 610. The words are given as `words_in` gives them.
    """
    # Nearly all that stands between spaces and signs arrives as it was, and is quick to count.
    sent, arrived = _pieces(written), _pieces(shown)
    if sent.items() <= arrived.items():
        return Counter()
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


def _pieces(text: str) -> Counter[bytes]:
    """Bytes are several times quicker to translate than text is."""
    return Counter(text.encode(errors="replace").translate(_SIGNS_AS_SPACES).split())


def _count(pieces: set[bytes], times: Counter[bytes]) -> Counter[str]:
    return Counter(words_in(b"".join((piece + b" ") * times[piece] for piece in pieces).decode()))
