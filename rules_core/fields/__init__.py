"""Fields: a calculator's inputs, and what a sheet keeps. Each kind of field is one class."""

from rules_core.fields.conditions import ConditionsField
from rules_core.fields.entries import EntriesField, StoredEntry, entries_in
from rules_core.fields.field import FIELD_KINDS, Blank, Field, Fields
from rules_core.fields.layout import fields_html
from rules_core.fields.lists import ListField
from rules_core.fields.numbers import NumberField
from rules_core.fields.simple import ChoiceField, FlagField, TextField

__all__ = [
    "FIELD_KINDS",
    "Blank",
    "ChoiceField",
    "ConditionsField",
    "EntriesField",
    "Field",
    "Fields",
    "FlagField",
    "ListField",
    "NumberField",
    "StoredEntry",
    "TextField",
    "entries_in",
    "fields_html",
]
