"""Converts many texts that differ only in their words, for the price of converting one.

A collection's template gives hundreds of entries the same Markdown around different words. Where
words can mean nothing to Markdown, each run of them is swapped for a numbered stand-in. What is
left is the text's skeleton, which is the same for many entries, and so is converted only once. The
words then go back into its HTML.

This holds for the extensions that are always on. Another, such as `abbr`, may act on any word.
"""

import re

from rulewright.markers import BLOCK_END, BLOCK_START, WORDS_END, WORDS_START

_PUNCTUATION = r"(),.:;!?%/+×−–—…‘’“”-"
_LETTER = r"[^\W_]|&#\d+;"
_STAND_IN = re.compile(f"{WORDS_START}([0-9]+){WORDS_END}")

# An HTML block or a fence goes on past a blank line, so no paragraph can be judged by itself.
_SPANS_PARAGRAPHS = re.compile(f"[<{WORDS_START}]|```|~~~")
_PARAGRAPH = re.compile(r"[^\n]+(?:\n[^\n]+)*")
# A paragraph that has words, emphasis, line breaks, lists, tables and macros' blocks, and no more.
_PLAIN = re.compile(rf"(?:[^\W_]++|&#\d+;|\\\n|[ \n*|{BLOCK_START}{BLOCK_END}{_PUNCTUATION}])*+")
# The words of a heading make its anchor, those of a box its title, and those of code are escaped.
# The words beside a star decide whether it multiplies.
_READS_ITS_WORDS = re.compile(r"^ |^-+ *$|    |[\w)]\*[\w(]|!!!|\?\?\?", re.MULTILINE)
# A list's number, which must stay, or else a run of words.
_WORDS = re.compile(
    r"(?P<number>\d+[.)](?= |$))"
    rf"|(?:{_LETTER}|[+−-](?=\d))(?: *+(?:[^\W_]++|&#\d+;|[{_PUNCTUATION}]))*+",
    re.MULTILINE,
)


class Skeleton:
    """Its `text` is the given Markdown, with stand-ins wherever they can make no difference."""

    def __init__(self, markdown: str):
        self._taken_out: list[str] = []
        is_judged_whole = _SPANS_PARAGRAPHS.search(markdown)
        self.text = markdown if is_judged_whole else _PARAGRAPH.sub(self._skeleton_of, markdown)

    def filled(self, html: str) -> str:
        """The Markdown's HTML, given that of its skeleton."""
        if not self._taken_out:
            return html
        return _STAND_IN.sub(lambda found: self._taken_out[int(found[1])], html)

    def _skeleton_of(self, paragraph: re.Match[str]) -> str:
        is_plain = _PLAIN.fullmatch(paragraph[0]) and not _READS_ITS_WORDS.search(paragraph[0])
        return _WORDS.sub(self._stand_in, paragraph[0]) if is_plain else paragraph[0]

    def _stand_in(self, words: re.Match[str]) -> str:
        if words["number"]:
            return words[0]
        self._taken_out.append(words[0])
        return f"{WORDS_START}{len(self._taken_out) - 1}{WORDS_END}"
