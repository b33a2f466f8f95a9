"""Runs each worked example, and compares it with what its author expects."""

from rules_core.rules import Example
from rules_core.values import Value, read_flag, read_number, show
from rulewright.checks.checker import Checker


def check_examples(checker: Checker) -> None:
    for id, example in checker.rules.examples.items():
        keys, calculator = ("examples", id), example.calculator
        known = checker.known_calculator((*keys, "calculator"), calculator)
        if known and checker.runnable(calculator):
            with checker.at(keys):
                _compare(checker, id, example)


def _compare(checker: Checker, id: str, example: Example) -> None:
    game, calculator = checker.game, example.calculator
    if example.dice is None and not example.expect:
        game.odds(calculator, example.inputs, switches=example.switches)
        return
    answer = game.run(
        calculator, example.inputs, dice=example.dice or [], switches=example.switches
    )
    for name, expected in example.expect.items():
        keys = ("examples", id, "expect", name)
        if checker.known(keys, "result", name, answer.results) and not _same(
            answer.results[name], expected
        ):
            working = f" ({'; '.join(answer.working)})" if answer.working else ""
            checker.error(
                keys,
                f"The example expects {name} to be {show(expected)}, but the rules give "
                f"{show(answer.results[name])}{working}. Change the example or the rule.",
            )


def _same(value: Value, expected: object) -> bool:
    if isinstance(value, bool):
        return read_flag(expected) is value
    if value is None or isinstance(value, str):
        return expected in (value, show(value))  # A band by its id or its label.
    return read_number(expected) == value
