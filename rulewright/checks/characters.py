"""Checks the sheet, the inputs that it fills, and the actions that change it."""

from rules_core.characters.actions import formulas_of
from rules_core.values import Spec
from rulewright.checks.checker import UNKNOWN, Checker, Names, Shape
from rulewright.checks.steps import check_steps
from rulewright.reading.yaml_file import Keys


def check_characters(checker: Checker) -> None:
    sheet = checker.spec.get("sheet")
    if sheet is None:
        if checker.spec["actions"] and not checker.was_written("sheet"):
            checker.error(("actions",), "Actions change a character, so the game needs a `sheet`.")
        return
    names = _sheet(checker, sheet)
    for id, calculator in checker.spec["calculators"].items():
        for name, spec in calculator["inputs"].items():
            _binding(checker, ("calculators", id, "inputs", name), spec, names)
    for id, action in checker.spec["actions"].items():
        if checker.known(
            ("actions", id, "use"),
            "calculator",
            action["use"],
            checker.spec["calculators"],
            "calculators",
        ):
            always = [
                each.get("set")
                for each in action["changes"]
                if "if" not in each and "each" not in each
            ]
            for name in {name for name in always if name and always.count(name) > 1}:
                checker.error(
                    ("actions", id, "changes"),
                    f"'{name}' is set twice, and only the last would count. Set it once.",
                )
            for index, change in enumerate(action["changes"]):
                _change(checker, ("actions", id, "changes", index), change, action, names)


def _sheet(checker: Checker, sheet: Spec) -> Names:
    checker.notes(("sheet",), sheet)
    checker.fields(("sheet", "fields"), sheet["fields"])
    names = check_steps(checker, ("sheet",), sheet["steps"], sheet["fields"])
    for name, step in sheet["steps"].items():
        used = checker.runnable(step.get("use", "")) and checker.game.calculator(step["use"])
        if "roll" in step or "pool" in step or (used and used.has_dice):
            checker.error(("sheet", "steps", name), "A sheet can't roll dice. Use an action.")
    numeric = [
        name for name, field in sheet["fields"].items() if field["type"] in ("number", "fraction")
    ]
    for pool, maximum in sheet["pools"].items():
        checker.known(("sheet", "pools", pool), "number on the sheet", pool, numeric)
        checker.known(
            ("sheet", "pools", pool),
            "number",
            maximum,
            [*numeric, *sheet["steps"], *checker.game.numbers],
        )
    for index, name in enumerate(sheet["summary"]):
        checker.known(("sheet", "summary", index), "step", name, sheet["steps"])
    for index, name in enumerate(sheet["stages"]):
        if checker.known(("sheet", "stages", index), "step", name, sheet["steps"]):
            _stage(checker, ("sheet", "stages", index), name, names)
    if "status" in sheet:
        checker.known(
            ("sheet", "status"), "calculator", sheet["status"], checker.spec["calculators"]
        )
    lists = [name for name, field in sheet["fields"].items() if field["type"] == "conditions"]
    for name in lists[1:]:
        checker.error(
            ("sheet", "fields", name), f"A sheet keeps its conditions in one field, '{lists[0]}'."
        )
    return names


def _stage(checker: Checker, keys: Keys, name: str, names: Names) -> None:
    if not any(shape.kind == "conditions" for shape in names.values()):
        checker.error(keys, "`stages` needs a field with `type: conditions` on the sheet.")
    elif checker.spec["conditions"].keys().isdisjoint(names[name].options):
        checker.error(keys, f"'{name}' needs `bands`, one or more with the id of a condition.")


def _binding(checker: Checker, keys: Keys, spec: Spec, names: Names) -> None:
    checker.formula((*keys, "sheet"), spec.get("sheet"), names)
    for index, choice in enumerate(spec["pick"]):
        name, _, field = choice.partition(".")
        known = checker.known((*keys, "pick", index), "name on the sheet", name, names)
        if known and field:
            checker.known(
                (*keys, "pick", index),
                f"field of '{name}'",
                field,
                names[name].fields,
                *names[name].fields_from,
            )
        elif known and names[name].fields:
            checker.error(
                (*keys, "pick", index),
                f"Say which part to pick, as in `{name}.{[*names[name].fields][-1]}`.",
            )


def _change(checker: Checker, keys: Keys, change: Spec, action: Spec, sheet: Names) -> None:
    calculator = checker.spec["calculators"][action["use"]]
    fields = checker.spec["sheet"]["fields"]
    names = {**checker.names_of[action["use"]], **sheet}
    entry = UNKNOWN
    for key in change.keys() & {"each", "add", "remove"}:
        lists = [name for name in fields if sheet[name].kind != "value"]
        if checker.known((*keys, key), "list on the sheet", change[key], lists):
            entry = sheet[change[key]].entry()
            if key == "add" and (sheet[change[key]].kind == "conditions") != (
                "condition" in change
            ):
                checker.error(
                    keys, "`condition` says what to add to the conditions, and only to them."
                )
            if "ask" in change and sheet[change[key]].kind != "conditions":
                checker.error((*keys, "ask"), "`ask` can offer to end only conditions.")
        if key != "add":
            names |= {"it": entry, "picked": Shape()}
    if "set" in change and ("each" not in change or entry.kind == "record"):
        known = (
            [f"it.{name}" for name in entry.fields if name != "id"] if "each" in change else fields
        )
        checker.known((*keys, "set"), "field", change["set"], known, *entry.fields_from)
    if "condition" in change:
        checker.known(
            (*keys, "condition"),
            "condition",
            change["condition"],
            checker.spec["conditions"],
            "conditions",
        )
    for name in change["with"] if entry.kind == "record" else ():
        checker.known((*keys, "with", name), "field", name, entry.fields, *entry.fields_from)
    own = {name for name, spec in calculator["inputs"].items() if spec.get("sheet") != name}
    own |= calculator["steps"].keys()
    for formula in formulas_of(change):
        checker.formula(keys, formula.text, names)
        for name in formula.names & own & sheet.keys():
            checker.error(
                keys, f"'{name}' is both on the sheet and in '{action['use']}'. Rename one."
            )
