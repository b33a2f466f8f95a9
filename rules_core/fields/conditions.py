"""The field that holds someone's conditions."""

from collections.abc import Iterator, Mapping, Sequence

from rules_core.conditions import ActiveConditions
from rules_core.fields.entries import MAX_ENTRIES, EntriesField, StoredEntry, entries_in
from rules_core.fields.field import Blank, Field
from rules_core.html import Content, Html, tag
from rules_core.rules import InputRule
from rules_core.shapes import Shape
from rules_core.values import Record, Scope, Value, show
from rules_core.vocabulary import Vocabulary


class ConditionsField(EntriesField):
    """A list in which each entry is a condition's `id`, with the game's `details` as columns."""

    kind = "conditions"

    def __init__(self, name: str, rule: InputRule, vocabulary: Vocabulary):
        self._conditions = vocabulary.conditions
        super().__init__(name, rule, vocabulary, self._conditions.details)
        # A game may have more conditions than a list has entries, and someone may have them all.
        self.most_entries = max(MAX_ENTRIES, len(self._conditions))

    @classmethod
    def default_for(cls, rule: InputRule, numbers: Scope) -> object:
        if isinstance(rule.default, str):
            return [name.strip() for name in rule.default.split(",")]
        return super().default_for(rule, numbers)

    def understand(self, typed: object, path: str) -> Value:
        if isinstance(typed, str):
            typed = [name for name in typed.split(",") if name.strip()]
        return super().understand(typed, path)

    def _read_entries(self, entries: Sequence[object], path: str) -> Value:
        return ActiveConditions(
            self._read_entry(entry, path, place) for place, entry in enumerate(entries)
        )

    def _read_entry(self, entry: object, path: str, place: int) -> Record:
        """One condition. The details that are for other conditions are empty."""
        typed = dict(entry) if isinstance(entry, Mapping) else {"id": entry}
        id = self._conditions.find(typed.pop("id", ""), path)
        own = self._conditions.details_of(id)
        others = dict.fromkeys(name for name in self.columns if name not in own)
        given = {name: value for name, value in typed.items() if name not in others}
        return Record({"id": id} | self.columns.read(given, f"{path}.{place}.") | others)

    def shape(self) -> Shape:
        id = Shape(options=list(self._conditions), options_from=["conditions"])
        fields = self.columns.shapes() | {"id": id}
        return id._replace(kind="conditions", fields=fields, fields_from=["details"])

    def extremes(self) -> Sequence[object]:
        return [list(self._conditions)]

    def control_html(self, typed: object, path: str, placeholder: str | None) -> Content:
        ticked = [self._conditions.find(entry.get("id")) for entry in self.stored_entries(typed)]
        chips = (
            tag(
                "label.rw-chip",
                tag("input", type="checkbox", name=path, value=id, checked=id in ticked),
                condition.name,
            )
            for id, condition in self._conditions.items()
        )
        return self.fieldset_html(tag("div.rw-chips", chips))

    def form_value(self, value: Value) -> object:
        return value.ids if isinstance(value, ActiveConditions) else super().form_value(value)

    def in_words(self, value: Value) -> str:
        names = [self._conditions.name(str(entry["id"])) for entry in entries_in(value)]
        return " + ".join(names) or show(None)

    def changes(self, old: Value, new: Value, label: str | None = None) -> Iterator[str]:
        had, has = _by_id(old), _by_id(new)
        for id in had | has:
            name, before, after = self._conditions.name(id), had.get(id, []), has.get(id, [])
            if len(after) > len(before):
                yield self.phrase("Now {condition}", condition=name)
            elif len(after) < len(before):
                yield self.phrase("{condition} ends", condition=name)
            else:
                for was, now in zip(before, after, strict=True):
                    yield from self._entry_changes(name, was, now)

    def blank(self) -> Blank:
        names = [condition.name for condition in self._conditions.values()]
        return Blank("checklist", self.label, options=names)

    def table_values(self, most: int) -> Sequence[object]:
        return list(self._conditions)

    def _spelt_out(self, written: object) -> StoredEntry:
        entry: StoredEntry = dict(written) if isinstance(written, dict) else {"id": written}
        # A file may also give a condition's name in place of its id.
        id = self._conditions.id_of(entry.get("id"))
        return entry | {"id": id} if id else entry

    def known_entries(self, entries: Sequence[StoredEntry]) -> dict[int, StoredEntry]:
        return {
            place: {name: entry[name] for name in entry if name == "id" or name in self.columns}
            for place, entry in enumerate(entries)
            if _id_in(entry) in self._conditions
        }

    def doubles(self, entries: Sequence[StoredEntry]) -> dict[int, str]:
        seen, doubles = set(), {}
        for place, id in enumerate(map(_id_in, entries)):
            if id in seen and id in self._conditions and not self._conditions[id].repeats:
                doubles[place] = id
            seen.add(id)
        return doubles

    def with_entry(self, entries: list[StoredEntry], given: StoredEntry) -> list[StoredEntry]:
        """Put on the condition whose `id` is given, and take off those that it replaces.

        One that is already on, and that does not repeat, only takes the details that are given.
        """
        id = self._conditions.find(given["id"])
        condition, given = self._conditions[id], given | {"id": id}
        if not condition.repeats and any(entry.get("id") == id for entry in entries):
            return [entry | given if entry.get("id") == id else entry for entry in entries]
        kept = [entry for entry in entries if entry.get("id") not in condition.replaces]
        return super().with_entry(kept, given)

    def columns_of(self, entry: Mapping[str, object]) -> list[Field]:
        id = _id_in(entry)
        details = self._conditions.details_of(id) if id in self._conditions else []
        return [self.columns[name] for name in details]

    def entry_title(self, entry: Mapping[str, object], number: int) -> str:
        id = _id_in(entry)
        return self._conditions.name(id) if id in self._conditions else id

    def entry_heading_html(self, entry: Mapping[str, object]) -> Content:
        id = _id_in(entry)
        if id not in self._conditions:
            return tag("b", id)
        name = self._conditions.name(id)
        return tag("b", tag("a", name, href=f"../glossary/#{id}", data_define=True))

    def adder_html(self) -> Html:
        chips = (
            tag("button.rw-chip", condition.name, type="button", data_put_on=id)
            for id, condition in self._conditions.items()
        )
        summary = tag("summary", self.phrase("Put on a condition"))
        return tag("details.rw-fold", summary, tag("div.rw-chips", chips), id="condition-menu")


def _id_in(entry: Mapping[str, object]) -> str:
    return str(entry.get("id"))


def _by_id(conditions: Value) -> dict[str, list[Record]]:
    found: dict[str, list[Record]] = {}
    for condition in entries_in(conditions):
        found.setdefault(_id_in(condition), []).append(condition)
    return found
