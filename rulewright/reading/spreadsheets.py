"""Finds the entries in a spreadsheet's CSV, among its titles, repeated headings and totals."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rules_core.collections import PROSE_FIELDS
from rules_core.rules import CollectionRule
from rules_core.values import Number, read_number
from rulewright.names import field_name
from rulewright.problems import AuthorError, Place, Problem, Problems
from rulewright.reading.files import MAX_FILE_BYTES

MAX_ROWS_ABOVE_HEADINGS = 200

_SEPARATORS = ",;\t|"
# How far below a title that has the word "Name" in it the real headings may be.
_TITLE_ROWS = 6
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_TOTAL = re.compile(
    r"(?:grand |sub-? ?)?(?:totals?|sum|totale|totaal|totalt|summ[ae]|suma|gesamt|razem"
    r"|итого|всего|合計|合计|总计|합계)(?: cost| weight| price| value)?\W*",
    re.IGNORECASE,
)
# A number, perhaps after a sign such as $ and before a unit such as gp.
_AMOUNT = re.compile(r"[^\w\s+−-]?\s?([+−-]?\d[\d.,\s]{0,20}?)\s?(?:[^\d\s.,]{1,8}\.?)?")

csv.field_size_limit(MAX_FILE_BYTES)


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_spreadsheet(
    text: str, file: Path, settings: CollectionRule, problems: Problems
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each entry's line, and its cells by their headings. Rows are read as they are asked for.

    Raises AuthorError if the headings can't be found, or a quote is out of place.
    """
    separator, top = _separator_and_top(text, file, settings.name)
    first = _find_headings(top, file, settings.name, problems)
    headings = [" ".join(cell.split()) for cell in first.cells]
    names = [field_name(heading) or heading for heading in headings]
    if twice := [name for name, count in Counter(filter(None, names)).items() if count > 1]:
        problem = f"Two columns are headed '{twice[0]}'. Rename one."
        raise AuthorError(Problem(Place(file, first.line), problem))
    unheaded = [column for column, heading in enumerate(headings) if not heading]
    totals = _Totals(names, settings)
    for row in _rows(text, file, separator, strict_from=first.line):
        cells, place = row.cells, Place(file, row.line)
        if row.line <= first.line or row.filled == first.filled:
            continue
        label = totals.label_of(cells)
        adds_up = bool(label) and totals.add_up_to(cells)
        has_words = bool(label) and any(_is_words(cell) for cell in cells if cell != label)
        if label and (adds_up or not has_words):
            if has_words or not adds_up:
                problem = f"The row '{label}' looks like a total, so it is left out. Delete it"
                problems.warn(
                    place, f"{problem}, or if it is an entry, give it an `{settings.id}`."
                )
        elif any(cells[len(headings) :]) or any(any(cells[n : n + 1]) for n in unheaded):
            problem = "A cell has no heading. Add one, or put quotes around text with a comma."
            problems.error(place, problem)
        else:
            totals.entries.append(cells)
            named = zip(headings, cells, strict=False)
            yield row.line, {heading: cell for heading, cell in named if heading}


def _rows(text: str, file: Path, separator: str, strict_from: int | None = None) -> Iterator[_Row]:
    """The rows that hold anything. From the line `strict_from`, a stray quote is refused."""
    lines = (found[0] for found in _LINE.finditer(text))
    line = first = strict_from or 1
    reader = csv.reader(
        islice(lines, first - 1, None),
        strict=strict_from is not None,
        delimiter=separator,
        skipinitialspace=True,
    )
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield _Row(line, cells)
            line = first + reader.line_num
    except csv.Error:
        problem = 'A quote in this row is out of place. Inside quotes, write " as "".'
        raise AuthorError(Problem(Place(file, line), problem)) from None


def _separator_and_top(text: str, file: Path, name_field: str) -> tuple[str, list[_Row]]:
    """What separates the cells, and the first rows. It is what first gives the name's heading."""
    tried = []
    for separator in _SEPARATORS:
        top = list(islice(_rows(text, file, separator), MAX_ROWS_ABOVE_HEADINGS + _TITLE_ROWS))
        if heads := [row for row in top if _has_heading(row, name_field)]:
            tried.append(((heads[0].line, -max(len(row.cells) for row in heads)), separator, top))
    if not tried:
        problem = f"No column is headed '{name_field}'. Add one, or set the collection's `name`."
        raise AuthorError(Problem(Place(file), problem))
    _, separator, top = min(tried, key=lambda each: each[0])
    return separator, top


def _has_heading(row: _Row, name: str) -> bool:
    return any(field_name(cell) == name for cell in row.cells if len(cell) < 200)


def _find_headings(top: Sequence[_Row], file: Path, name_field: str, problems: Problems) -> _Row:
    """The row of headings. A row above it that could be an entry gets a warning."""
    start = next(index for index, row in enumerate(top) if _has_heading(row, name_field))
    index = start
    for later, row in enumerate(top[start + 1 : start + _TITLE_ROWS], start + 1):
        if _has_heading(row, name_field) and _is_title(top[index], row, later == index + 1):
            index = later
    headings, width = top[index], len(top[index].filled)
    for above, row in enumerate(top[:index]):
        is_as_wide = len(row.filled) >= width > 2
        if not _has_heading(row, name_field) and (is_as_wide or above > start):
            problem = f"This row is above the headings on line {headings.line}, so it is left out."
            problems.warn(Place(file, row.line), f"{problem} Move it below them, or delete it.")
    return headings


def _is_title(row: _Row, later: _Row, is_next: bool) -> bool:
    """Whether `row`, such as "Name,My spells", is a title above the headings in `later`."""
    names, later_names = ({field_name(cell) for cell in each.filled} for each in (row, later))
    if any(read_number(cell) is not None or cell.endswith(".") for cell in later.filled):
        return False  # It is an entry that has the word "Name" in it.
    if len(later_names) > len(names):
        # Otherwise `later` starts a second table, which has more columns than the first.
        return is_next or len(names) == 1 or not names < later_names
    # A title fills two cells at most, and a heading such as "Text" is no entry's value.
    is_apart = later.line > row.line + 1 or not (later_names - names).isdisjoint(PROSE_FIELDS)
    return is_next and len(later_names) == len(names) == 2 and names != later_names and is_apart


class _Totals:
    """Knows a row that totals the entries above it."""

    def __init__(self, names: list[str], settings: CollectionRule):
        self._name = names.index(settings.name)
        self._id = names.index(settings.id) if settings.id in names else None
        self.entries: list[list[str]] = []
        # How many entries are above the last total, and what each column's come to.
        self._counted = 0
        self._sums: list[Number] = [0] * len(names)

    def label_of(self, cells: list[str]) -> str | None:
        """A word such as "Total", if the row has that for a name and has no id."""
        label = _cell(cells, self._name) or next(filter(None, cells))
        if not _TOTAL.fullmatch(label):
            return None
        has_id = self._id is not None and _cell(cells, self._id) not in ("", label)
        return None if has_id else label

    def add_up_to(self, cells: list[str]) -> bool:
        """Whether the entries since the last total, or else all of them, add up to this row."""
        since, self._counted = self.entries[self._counted :], len(self.entries)
        matched = []
        for column, earlier in enumerate(self._sums):
            added = sum(_amount(_cell(entry, column)) or 0 for entry in since)
            self._sums[column] += added
            if (amount := _amount(_cell(cells, column))) and amount in (added, earlier + added):
                matched.append(amount)
        # Cover that is Partial 1, Heavy 2 and Total 3 adds up by chance.
        has_gap = bool(since) and any(
            cell and not _cell(cells, n) for n, cell in enumerate(since[0])
        )
        return bool(matched) and (has_gap or len(matched) > 1 or matched[0] >= 10)


def _cell(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _is_words(cell: str) -> bool:
    """Whether it holds more than a number, a dash or a spreadsheet's formula."""
    return not cell.startswith("=") and bool(re.search(r"\w", cell)) and _amount(cell) is None


def _amount(cell: str) -> Number | None:
    """The number in a cell such as "1,200 gp" or "2,5"."""
    if not (found := _AMOUNT.fullmatch(cell)):
        return None
    return read_number(re.sub(r"\s|,(?=\d{3}(?!\d))", "", found[1]).replace(",", "."))
