"""The field that holds a list of entries, with columns of the author's choosing."""

import json
from collections.abc import Iterator, Mapping, Sequence

from rules_core.fields.entries import EntriesField, StoredEntry, entries_in
from rules_core.fields.field import Blank, Field
from rules_core.fields.layout import fields_html
from rules_core.fields.simple import TextField
from rules_core.html import Content, Html, tag
from rules_core.rules import InputRule
from rules_core.shapes import Shape
from rules_core.values import Value, show
from rules_core.vocabulary import Vocabulary


class ListField(EntriesField):
    """A list whose entries all have the same fields, such as a character's skills."""

    kind = "list"
    needs = "fields"
    own_keys = dict.fromkeys(["entry"], "It is for lists")

    def __init__(self, name: str, rule: InputRule, vocabulary: Vocabulary):
        super().__init__(name, rule, vocabulary, rule.fields)
        self._entry_noun = self.phrase("entry") if rule.entry is None else rule.entry
        texts = (name for name, column in self.columns.items() if isinstance(column, TextField))
        # The column that says which entry is which.
        self._title_column = next(texts, None)

    def _read_entries(self, entries: Sequence[object], path: str) -> Value:
        mappings = [entry for entry in entries if isinstance(entry, Mapping)]
        if len(mappings) < len(entries):
            return None
        return tuple(
            self.columns.read(entry, f"{path}.{place}.") for place, entry in enumerate(mappings)
        )

    def from_command_line(self, text: str) -> object:
        try:
            return json.loads(text)
        except ValueError, RecursionError:
            return text  # Reading it will then say what is accepted.

    def shape(self) -> Shape:
        return Shape("list", self.columns.shapes())

    def extremes(self) -> Sequence[object]:
        return [[], [{}]]

    def control_html(self, typed: object, path: str, placeholder: str | None) -> Content:
        rows = [self._row_html(entry, path) for entry in self.stored_entries(typed)]
        return self.fieldset_html(
            tag("div.rw-entries", rows),
            tag("template", self._row_html({}, path)),
            self._add_button(data_add_entry=True),
        )

    def _row_html(self, entry: StoredEntry, path: str) -> Html:
        idle = self.columns.idle(entry)

        def control(column: Field) -> Html:
            typed = entry.get(column.name, column.default)
            return column.html(typed, f"{path}.{column.name}", idle=column.name in idle)

        controls = fields_html(self.columns.values(), control, self.phrase)
        return self.entry_html(controls, self._entry_noun, data_remove_entry=True)

    def _add_button(self, **attributes: object) -> Html:
        label = self.phrase("Add {what}", what=self._entry_noun)
        return tag("button.rw-button", label, type="button", **attributes)

    def in_words(self, value: Value) -> str:
        return "; ".join(" ".join(map(show, entry.values())) for entry in entries_in(value))

    def changes(self, old: Value, new: Value, label: str | None = None) -> Iterator[str]:
        before, after = entries_in(old), entries_in(new)
        if len(before) != len(after):
            yield f"{self.label} {len(before)} → {len(after)}"
            return
        for number, (was, now) in enumerate(zip(before, after, strict=True), 1):
            yield from self._entry_changes(self.entry_title(was, number), was, now)

    def blank(self) -> Blank:
        return Blank("ledger", self.label, columns=[each.blank() for each in self.columns.values()])

    def _spelt_out(self, written: object) -> StoredEntry:
        if isinstance(written, dict):
            return dict(written)
        return {self._title_column or next(iter(self.columns)): written}

    def known_entries(self, entries: Sequence[StoredEntry]) -> dict[int, StoredEntry]:
        return {
            place: {name: entry[name] for name in entry if name in self.columns}
            for place, entry in enumerate(entries)
        }

    def entry_title(self, entry: Mapping[str, object], number: int) -> str:
        title = self._title_column and entry.get(self._title_column)
        return show(title or f"{self._entry_noun.capitalize()} {number}")

    def adder_html(self) -> Html:
        return self._add_button(data_add=self.name)
