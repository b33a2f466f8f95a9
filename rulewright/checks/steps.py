"""Checks that each step reads only what is there for it."""

from rules_core import RulesError
from rules_core.calculators.uses import arguments_of
from rules_core.dice import find_dice, parse, parse_question
from rules_core.fields import Fields
from rules_core.values import Spec, read_number
from rulewright.checks.checker import UNKNOWN, Checker, Names, Shape, shape_of, shapes_of
from rulewright.reading.yaml_file import Keys


def check_steps(checker: Checker, keys: Keys, steps: Spec, inputs: Spec) -> Names:
    """Check `steps`, which sit at `keys`, and give every name that is known after them."""
    conditions = list(checker.spec["conditions"])
    names = checker.shared | shapes_of(Fields(inputs, checker.game), conditions)
    for name in inputs.keys() & checker.shared.keys():
        checker.error((*keys, "inputs", name), _taken(name))
    for name, step in steps.items():
        at = (*keys, "steps", name)
        if name in names:
            checker.error(at, _taken(name))
        shape = _StepCheck(checker, at, step, inputs, names, steps).shape()
        names = names | {name: shape}
        checker.alternatives((*at, "say"), step["say"], names, steps)
    return names


def _taken(name: str) -> str:
    return f"'{name}' is already the name of an input, a number or a switch. Rename one of them."


class _StepCheck:
    def __init__(
        self, checker: Checker, keys: Keys, step: Spec, inputs: Spec, names: Names, steps: Spec
    ):
        self._checker, self._keys, self._step = checker, keys, step
        self._inputs, self._names, self._steps = inputs, dict(names), steps

    def shape(self) -> Shape:
        step = self._step
        for key in ("if", "else", "value", "at"):
            self._formula(step.get(key), key)
        shape = Shape(options=list(step.get("bands", ())))
        if "each" in step:
            self._each()
        elif "use" in step:
            shape = self._use()
        elif "roll" in step or "pool" in step:
            shape = self._dice("roll" if "roll" in step else "pool")
        elif "table" in step:
            shape = self._table()
        elif "effects" in step:
            self._effects(step)
        elif "value" in step:
            shape = shape_of(step["value"], self._names)
        for id, band in step.get("bands", {}).items():
            self._formula(band.get("if"), "bands", id, "if")
        for key in ("sum", "product"):
            for index, term in enumerate(step.get(key, [])):
                self._term(term, key, index)
        # Its `else` may give any value, so a comparison with it can't be called a misspelling.
        return shape._replace(options=()) if "else" in step else shape

    def _formula(self, text: str | None, *keys: str | int) -> None:
        self._checker.formula((*self._keys, *keys), text, self._names, self._steps)

    def _template(self, text: str, *keys: str | int) -> None:
        self._checker.template((*self._keys, *keys), text, self._names, self._steps)

    def _error(self, message: str, *keys: str | int) -> None:
        self._checker.error((*self._keys, *keys), message)

    def _term(self, term: Spec, *keys: str | int) -> None:
        self._formula(term.get("value"), *keys, "value")
        self._formula(term.get("if"), *keys, "if")
        self._template(term.get("label", ""), *keys, "label")
        if "effects" in term and self._effects(term, *keys):
            wanted = "bonus" if keys[0] == "sum" else "multiplier"
            if self._checker.spec["quantities"][term["effects"]]["type"] != wanted:
                self._error(
                    f"A {keys[0]} needs a {wanted}, which '{term['effects']}' is not.", *keys
                )

    def _effects(self, spec: Spec, *keys: str | int) -> bool:
        checker, quantity = self._checker, spec["effects"]
        if self._names.get(spec["of"], Shape()).kind != "conditions":
            self._error(f"`effects` needs an input '{spec['of']}' with `type: conditions`.", *keys)
        for name in sorted(checker.game.conditions.circumstances(quantity) - self._names.keys()):
            self._error(
                f"An effect on '{quantity}' depends on '{name}'. Add that input here.", *keys
            )
        return checker.known(
            (*self._keys, *keys), "quantity", quantity, checker.spec["quantities"], "quantities"
        )

    def _dice(self, key: str) -> Shape:
        self._checker.alternatives((*self._keys, key), self._step[key], self._names, self._steps)
        for name, question in self._step["ask"].items():
            self._template(question, "ask", name)
        written = [((key, i), parse, each["then"]) for i, each in enumerate(self._step[key])]
        asked = [(("ask", name), parse_question, text) for name, text in self._step["ask"].items()]
        for keys, read, text in [*written, *asked]:
            try:
                if text in self._names and read is parse and not list(find_dice(text)):
                    self._error(f'To roll the dice that it names, write "{{{{ {text} }}}}".', *keys)
                elif "{{" not in text:
                    read(text)
            except RulesError as error:
                self._error(str(error), *keys)
        return (
            Shape("record", dict.fromkeys(self._step["ask"], Shape())) if key == "pool" else Shape()
        )

    def _table(self) -> Shape:
        checker, id, tables = self._checker, self._step["table"], self._checker.spec["tables"]
        if not checker.known((*self._keys, "table"), "table", id, tables, "tables"):
            return Shape()
        headings, rows = tables[id]["columns"], tables[id]["rows"]
        heading = self._step.get("column", headings[1])
        if not checker.known((*self._keys, "column"), "column", heading, headings):
            return Shape()
        if any(len(row) != len(headings) for row in rows):
            return Shape()
        place = headings.index(heading) if "column" in self._step else 1
        texts = [row[place] for row in rows if read_number(row[place]) is None]
        return Shape(options=texts, or_number=len(texts) < len(rows))

    def _use(self) -> Shape:
        checker, calculators = self._checker, self._checker.spec["calculators"]
        if not checker.known(
            (*self._keys, "use"), "calculator", self._step["use"], calculators, "calculators"
        ):
            return UNKNOWN
        used = calculators[self._step["use"]]
        for name, text in arguments_of(self._step, self._inputs, checker.spec).items():
            checker.known((*self._keys, "with", name), "input", name, used["inputs"])
            self._formula(text, "with", name)
        theirs = checker.names_of.get(self._step["use"], {})
        return Shape("record", {name: theirs.get(name, Shape()) for name in used["results"]})

    def _each(self) -> None:
        self._formula(self._step["each"], "each")
        entries = self._names.get(self._step["each"], UNKNOWN)
        if entries.kind not in ("list", "conditions", "unknown"):
            self._error(f"`each` needs a list, and '{self._step['each']}' is not one.", "each")
        self._names["it"] = entries.entry()
        self._formula(self._step.get("where"), "where")
        self._template(self._step.get("heading", ""), "heading")
        if "use" in self._step:
            self._names["used"] = self._use()
        self._formula(self._step.get("any"), "any")
