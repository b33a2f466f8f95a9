"""Checks conditions, terms, rulings, gaps and tables, and what they refer to."""

from collections.abc import Iterator
from itertools import pairwise

from rules_core import odds
from rules_core.values import Spec
from rulewright.checks.checker import Checker
from rulewright.reading.yaml_file import Keys

_EFFECT_KEYS = {"bonus": "add", "multiplier": "times", "permission": "forbid"}


def check_entries(checker: Checker) -> None:
    spec = checker.spec
    for first, second in (("conditions", "terms"), ("rulings", "gaps")):
        for id in spec[first].keys() & spec[second].keys():
            checker.error((second, id), f"'{id}' is also among the {first}. Give each its own id.")
    taken = set(spec["numbers"])
    for id, ruling in spec["rulings"].items():
        if switch := ruling.get("switch"):
            if switch["id"] in taken:
                problem = f"'{switch['id']}' is already a number or a switch. Rename one of them."
                checker.error(("rulings", id, "switch"), problem)
            taken.add(switch["id"])
    for id, term in spec["terms"].items():
        checker.notes(("terms", id), term)
    read = {step["effects"] for step in _steps_and_terms(spec) if "effects" in step}
    for id, condition in spec["conditions"].items():
        _condition(checker, ("conditions", id), condition, read)
    checker.fields(("details",), spec["details"])
    for name, detail in spec["details"].items():
        for id in detail.get("for", []):
            checker.known(
                ("details", name, "for"), "condition", id, spec["conditions"], "conditions"
            )
    looked_up = {step["table"] for step in _steps_and_terms(spec) if "table" in step}
    for id, table in spec["tables"].items():
        _table(checker, id, table, id in looked_up)


def _steps_and_terms(spec: Spec) -> Iterator[Spec]:
    for holder in [*spec["calculators"].values(), spec.get("sheet", {"steps": {}})]:
        for step in holder["steps"].values():
            yield from [step, *step.get("sum", []), *step.get("product", [])]


def _condition(checker: Checker, keys: Keys, condition: Spec, read: set[str]) -> None:
    spec = checker.spec
    checker.notes(keys, condition)
    for other in condition["replaces"]:
        checker.known((*keys, "replaces"), "condition", other, spec["conditions"], "conditions")
    for index, effect in enumerate(condition["effects"]):
        at, quantity = (*keys, "effects", index), effect["to"]
        if "ruling" in effect:
            checker.known(at, "ruling", effect["ruling"], spec["rulings"], "rulings")
        if not checker.known(at, "quantity", quantity, spec["quantities"], "quantities"):
            continue
        kind = spec["quantities"][quantity]["type"]
        if _EFFECT_KEYS[kind] not in effect:
            checker.error(
                at, f"'{quantity}' is a {kind}, so an effect on it uses `{_EFFECT_KEYS[kind]}`."
            )
        if quantity not in read and not checker.lost_entries("calculators"):
            problem = f"Nothing reads this effect. Add `effects: {quantity}` to a calculator."
            checker.error(at, problem)


def _table(checker: Checker, id: str, spec: Spec, looked_up: bool) -> None:
    keys, width = ("tables", id), len(spec["columns"])
    uneven = [index for index, row in enumerate(spec["rows"]) if len(row) != width]
    for index in uneven:
        problem = f"This row needs {width} cells. Put quotes around a cell that holds a comma."
        checker.error((*keys, "rows", index), problem)
    if uneven or not (looked_up or "roll" in spec):
        return
    with checker.at(keys):
        table = checker.game.table(id)
        ordered = sorted((span, row) for row, span in enumerate(table.ranges))
        for ((_, high), before), ((low, _), row) in pairwise(ordered):
            if low <= high:
                problem = (
                    f"This row overlaps the row for {spec['rows'][before][0]}. Change one range."
                )
                checker.error((*keys, "rows", row), problem)
        if "roll" in spec:
            rows = {total: table.rows_covering(total) for total in odds(spec["roll"])}
            if missing := [str(total) for total, found in rows.items() if not found]:
                problem = f"No row covers {', '.join(missing[:12])}, which {spec['roll']} can roll."
                checker.error(keys, problem)
            for row in set(range(len(table.ranges))).difference(*rows.values()):
                checker.error((*keys, "rows", row), f"{spec['roll']} never rolls this row.")
