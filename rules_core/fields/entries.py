"""What the fields that hold a list of entries have in common."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence

from rules_core.errors import RulesError
from rules_core.fields.field import Field, Fields
from rules_core.html import Content, Html, tag
from rules_core.rules import InputRule
from rules_core.values import Record, Scope, Value
from rules_core.vocabulary import Vocabulary
from rules_core.wording import lower_first

MAX_ENTRIES = 200

# An entry as a character's sheet stores it. It may hold what the game no longer knows.
type StoredEntry = dict[str, object]


class EntriesField(Field):
    """A list whose entries have fields of their own, its `columns`. Its value is a tuple."""

    holds_entries = True

    def __init__(
        self, name: str, rule: InputRule, vocabulary: Vocabulary, columns: Mapping[str, InputRule]
    ):
        super().__init__(name, rule, vocabulary)
        self.columns = Fields(columns, vocabulary)
        self.most_entries = MAX_ENTRIES

    @classmethod
    def default_for(cls, rule: InputRule, numbers: Scope) -> object:
        return [] if rule.default is None else rule.default

    def understand(self, typed: object, path: str) -> Value:
        if not isinstance(typed, list | tuple | set | frozenset) or len(typed) > self.most_entries:
            return None
        return self._read_entries(list(typed), path)

    @abstractmethod
    def _read_entries(self, entries: Sequence[object], path: str) -> Value:
        """The value of these entries, or None if they are not accepted."""

    def accepts(self) -> str:
        return self.phrase("a list of at most {count} entries", count=self.most_entries)

    # On a character's sheet

    def stored_entries(self, stored: object) -> list[StoredEntry]:
        """What a sheet stores for it, with each entry as a new dict.

        Raises RulesError if that is not a list.
        """
        if not isinstance(stored, list):
            raise RulesError(f"{self.label} must be {self.accepts()}.", field=self.name)
        return [self._spelt_out(entry) for entry in stored]

    @abstractmethod
    def _spelt_out(self, written: object) -> StoredEntry:
        """An entry in full. An imported file may give one as just its name."""

    @abstractmethod
    def known_entries(self, entries: Sequence[StoredEntry]) -> dict[int, StoredEntry]:
        """The entries that the game knows, by their places, less any fields that it does not."""

    def doubles(self, entries: Sequence[StoredEntry]) -> dict[int, str]:
        """The place and id of each entry that counts for nothing, as it repeats an earlier one."""
        return {}

    def with_entry(self, entries: list[StoredEntry], given: StoredEntry) -> list[StoredEntry]:
        """`entries` and one more, which has defaults for the fields that are not `given`.

        Raises RulesError if the list is full.
        """
        if len(entries) >= self.most_entries:
            raise RulesError(f"{self.label} must be {self.accepts()}.")
        defaults = {column.name: column.default for column in self.columns_of(given)}
        return [*entries, defaults | given]

    def columns_of(self, entry: Mapping[str, object]) -> list[Field]:
        """The columns that this entry has."""
        return list(self.columns.values())

    @abstractmethod
    def entry_title(self, entry: Mapping[str, object], number: int) -> str:
        """What to call an entry, which is this `number` in its list, counting from 1."""

    def entry_heading_html(self, entry: Mapping[str, object]) -> Content:
        """What stands above an entry's fields on a sheet."""
        return None

    @abstractmethod
    def adder_html(self) -> Html:
        """What a player taps to add an entry to a sheet."""

    def entry_html(self, content: Content, title: str, **removal: object) -> Html:
        """One entry, with a button to remove it that has the attributes in `removal`."""
        label = self.phrase("Remove {what}", what=title)
        button = tag("button.rw-remove", "×", type="button", aria_label=label, **removal)
        return tag("div.rw-entry", tag("div", content), button)

    def fieldset_html(self, *content: Content) -> Html:
        return tag("fieldset", tag("legend.rw-label", self.label), content)

    def _entry_changes(self, title: str, old: Record, new: Record) -> Iterator[str]:
        for name, column in self.columns.items():
            yield from column.changes(old[name], new[name], f"{title}: {lower_first(column.label)}")


def entries_in(value: Value) -> tuple[Record, ...]:
    """The entries of a list. Any other value has none."""
    return value if isinstance(value, tuple) else ()
