"""The list of what an import could not carry over."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import unescape
from pathlib import Path

from rulewright.file_paths import shown_path
from rulewright.importing.lines import Line
from rulewright.lost_words import lost_words, quoted

# What is written in a line, in any of the dialects, but is not among the words that it shows.
_MARKUP = re.compile(
    r"\[\[#[^\[\]|]*+\||[\x01\x02]\d+\x03|\x04[^\x03]*+\x03"
    r"|^ *\$?\[[^\[\]]++\]:(?: *\S++ *(?:$|[{(\x22].*))?"
    r"|\[\^[^\[\]]*+\]|\$\[[^\[\]]*+\]"
    r"|(?<=\])(?:\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\])|!\[[^\[\]]*+\]"
    r"""|</?[a-zA-Z][^<>]*+>|\{\{(?:[^\s{}"]|"[^"]*+")*+|\{[^{}]*+\}"""
    r"|\\(?:page|column|newpage|clearpage)\w*|^ *:::.*"
    r"|:(?:df|ei|gi|fa[srb]?)_\w++:|(?<=-) ?\d{1,3}%"
)


class Omissions:
    """Each kind of thing that was left out or changed, with the lines at which it was."""

    def __init__(self, file: Path):
        self._file = file
        self._lines: dict[str, set[int]] = defaultdict(set)
        self._explained: set[int] = set()

    def add(self, line: int, message: str) -> None:
        """Note something about a line whose words are all kept."""
        self._lines[message].add(line)

    def add_with_words(self, lines: Iterable[int], message: str) -> None:
        """Note that some words of these lines are left out on purpose."""
        numbers = set(lines)
        self._explained |= numbers
        if numbers:
            self._lines[message] |= numbers

    def add_lost_words(self, written: Sequence[Line], made: Sequence[Line]) -> None:
        """Note each word of `written` that is not in `made`, unless a note already explains it."""
        before, after = _words_by_line(written), _words_by_line(made)
        for number in self._explained:
            before.pop(number, None)
        # A word that has only moved to another line is not lost.
        lost = lost_words(" ".join(before.values()), " ".join(after.values()))
        for number, words in before.items() if lost else ():
            if missing := [
                each for each in lost_words(words, after.get(number, "")) if each in lost
            ]:
                self.add(number, f"These words were not carried over: {quoted(missing)}.")

    def listed(self) -> list[str]:
        """One sentence for each kind, in the order of the file."""
        notes = []
        for message, numbers in sorted(self._lines.items(), key=lambda each: min(each[1])):
            first, *others = _ranges(sorted(numbers))
            also = f" Also at {', '.join(others)}." if others else ""
            notes.append(f"{shown_path(self._file)}:{first}: {message}{also}")
        return notes


def _words_by_line(lines: Sequence[Line]) -> dict[int, str]:
    texts: dict[int, list[str]] = defaultdict(list)
    for line in lines:
        texts[line.number].append(line.text)
    return {number: unescape(_MARKUP.sub(" ", " ".join(each))) for number, each in texts.items()}


def _ranges(numbers: list[int]) -> list[str]:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return [str(first) if first == last else f"{first}-{last}" for first, last in runs]
