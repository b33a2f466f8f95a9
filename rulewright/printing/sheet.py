"""The character sheet, as blanks to fill in with a pencil."""

from itertools import groupby

from macros.sorting import in_order
from rules_core import Game
from rules_core.fields import Blank, Field
from rules_core.model import Json

_ROWS_OF_A_LEDGER = 4


def sheet(game: Game) -> Json:
    """What sheet.typ reads: groups of blanks, each cut into runs of one style."""
    phrase, calculator, gauges = game.phrase, game.sheet, game.sheet_rule.gauges
    head = [Blank("gauge", calculator.label(name)) for name in gauges]
    head += [Blank("box", calculator.label(name)) for name in calculator.results]
    # A gauge's maximum is written beside it.
    in_head = {*gauges, *gauges.values()}
    fields = [field for field in calculator.inputs.values() if field.name not in in_head]
    groups = [("", head)] + [
        (title, [field.blank() for field in group]) for title, group in groupby(fields, _heading)
    ]
    return {
        "groups": [
            {"title": title, "runs": _runs(blanks, game.rules.language)}
            for title, blanks in groups
            if blanks
        ],
        "words": {
            "name": phrase("Name"),
            "now": phrase("Now"),
            "maximum": phrase("Maximum"),
            "notes": phrase("Notes"),
        },
    }


def _heading(field: Field) -> str:
    """What a field goes under. A list that is in no group has a heading of its own."""
    return field.rule.group or (field.label if field.holds_entries else "")


def _runs(blanks: list[Blank], language: str) -> list[list[Json]]:
    runs = groupby(blanks, lambda blank: blank.style)
    return [[_drawn(blank, language) for blank in run] for _, run in runs]


def _drawn(blank: Blank, language: str) -> Json:
    is_sorted = blank.style == "checklist"
    return {
        "style": blank.style,
        "label": blank.label,
        "options": in_order(blank.options, language) if is_sorted else list(blank.options),
        "columns": [{"label": each.label, "wide": each.style == "line"} for each in blank.columns],
        "rows": _ROWS_OF_A_LEDGER,
    }
