"""Deals with what a manuscript defines once and uses anywhere: addresses and footnotes."""

import re
from collections.abc import Iterator

from rulewright.importing.hidden import HIDDEN_TEXT
from rulewright.importing.lines import Line
from rulewright.importing.manuscript import Manuscript
from rulewright.pages.prose import folded

_ADDRESS = re.compile(
    r""" {0,3}\[(?P<label>[^\[\]^][^\[\]]*+)\]:[ \t]*+(?P<address><[^<>]*+>|\S++)"""
    r"""(?:[ \t]++(?P<title>".*"|'.*'|\(.*\)))?[ \t]*+(?P<given>\{[^{}]*+\})?"""
)
_LOOKS_LIKE_AN_ADDRESS = re.compile(r"[<#]|.*(?:/|\.[a-z]{2,4}$)")
_USE = re.compile(
    r"(?<![\\\]])\[(?P<words>(?:\\.|[^\[\]\\]|\[[^\[\]]*+\](?:\([^()]*+\))?)*+)\]"
    r"(?:\[(?P<label>[^\[\]]*+)\]|(?![(\[]))"
)
_PICTURE_USE = re.compile(r"(?<=!)\[(?P<words>[^\[\]]*+)\]\[(?P<label>[^\[\]]*+)\]")
_NOTE = re.compile(r" {0,3}\[\^([^\[\]\s]++)\]:")
_NOTE_USE = re.compile(r"(?<!\\)\[\^([^\[\]\s]++)\]")


def with_addresses_in_place(lines: list[Line], manuscript: Manuscript) -> list[Line]:
    """`[Map][1]` becomes `[Map](map.png)`, so that no chapter needs another's definitions."""
    defined = {n: found for n, line in enumerate(lines) if (found := _ADDRESS.fullmatch(line.text))}
    by_label = {folded(each["label"]): each for each in reversed(defined.values())}
    used = set()

    def in_place(use: re.Match[str]) -> str:
        label = folded(use["label"] or use["words"])
        found = by_label.get(label)
        # `[Effect]: Stunned` is a line of the rules, even if `[Effect]` is written elsewhere.
        if not found or (use["label"] is None and not _is_address(found)):
            return use[0]
        used.add(label)
        address = found["address"].strip("<>").replace(" ", "%20")
        title = found["title"] and ' "{}"'.format(found["title"][1:-1].replace('"', "&quot;"))
        # Pandoc gives a picture's size with its definition.
        is_picture = use.string[use.start() - 1 : use.start()] == "!"
        given = found["given"] if is_picture else None
        return f"[{use['words']}]({address}{title or ''}){given or ''}"

    made = [
        line
        if n in defined
        else line.saying(_USE.sub(in_place, _PICTURE_USE.sub(in_place, line.text)))
        for n, line in enumerate(lines)
    ]
    for index, found in defined.items():
        line = lines[index]
        if folded(found["label"]) in used:
            made[index] = line.saying("")
        elif _is_address(found):
            # No reader sees it, and `[//]: # (words)` is a common way to write a comment.
            made[index] = line.saying(manuscript.held.comment(f" {line.text} "))
            manuscript.omissions.add_with_words([line.number], HIDDEN_TEXT)
    return made


def _is_address(definition: re.Match[str]) -> bool:
    return bool(_LOOKS_LIKE_AN_ADDRESS.match(definition["address"]))


class Footnotes:
    """Takes the footnotes out of a manuscript's `lines`, and gives each chapter its own."""

    def __init__(self, lines: list[Line], manuscript: Manuscript):
        self._manuscript = manuscript
        self._notes: dict[str, list[Line]] = {}
        self._used: set[str] = set()
        # The lines that are not part of a footnote.
        self.prose: list[Line] = []
        note: list[Line] | None = None
        for line in lines:
            if found := _NOTE.match(line.text):
                note = self._notes.setdefault(found[1], [])
            elif note and not line.is_blank and not line.text.startswith(("  ", "\t")):
                # Text straight under a note is part of it, unless the note was in that text.
                is_inline = self.prose and self.prose[-1].number == note[0].number
                if note[-1].is_blank or is_inline or line.text.startswith("#"):
                    self.prose += note[-1:] if note[-1].is_blank else []
                    note = None
            (self.prose if note is None else note).append(line)

    def of(self, lines: list[Line]) -> Iterator[Line]:
        """The definitions of the footnotes that `lines` use, and of any that those use."""
        waiting, done = lines.copy(), set()
        for line in waiting:
            for label in _NOTE_USE.findall(line.text):
                if label in self._notes and label not in done:
                    done.add(label)
                    waiting += self._notes[label]
                    yield from (line.saying(""), *self._notes[label])
        self._used |= done

    def unused(self) -> Iterator[Line]:
        """A comment for each footnote that nothing has used, and that no reader would have seen."""
        for label, note in self._notes.items():
            if label not in self._used:
                numbers = [line.number for line in note if not line.is_blank]
                self._manuscript.omissions.add_with_words(numbers, HIDDEN_TEXT)
                words = "\n".join(line.text for line in note).strip()
                yield from map(note[0].saying, ["", self._manuscript.held.comment(f" {words} ")])
