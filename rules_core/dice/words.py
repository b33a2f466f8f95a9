"""Dice notation read back in plain words, so that a player can see how it was understood."""

from rules_core.dice.nodes import (
    EXTREMES,
    Bracket,
    Chain,
    DiceNode,
    FunctionCall,
    Labelled,
    Negative,
)
from rules_core.dice.term import DiceTerm, FaceTest

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve"
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_TESTS = {"=": "{}", "<": "below {}", "<=": "{} or less", ">": "above {}", ">=": "{} or more"}
_EXTREMES = {"max": ("higher", "highest"), "min": ("lower", "lowest")}
_ROUNDINGS = {"floor": "rounded down", "ceil": "rounded up", "round": "rounded to the nearest"}


def in_words(root: DiceNode) -> str:
    """The reading of a whole expression, such as "two d6 plus 3"."""
    return _words(root) + (", rounded down" if _divides(root) else "")


def _words(node: DiceNode) -> str:
    if isinstance(node, int):
        return str(node)
    if isinstance(node, DiceTerm):
        return _term(node)
    if isinstance(node, Chain):
        words = _operand(node.first)
        # A comma ends the first term's list of modifiers. A later term's list goes in brackets.
        pause = "," if _has_modifiers(node.first) else ""
        for operator, operand in node.rest:
            words += f"{pause} {_OPERATORS[operator]} {_enclosed(operand)}"
            pause = ""
        return words
    if isinstance(node, FunctionCall):
        return _call(node)
    if isinstance(node, Negative):
        return f"negative {_enclosed(node.inner)}"
    if isinstance(node, Labelled):
        return f"{_operand(node.inner)} [{node.label}]"
    return _words(node.inner)


def _operand(node: DiceNode) -> str:
    """Words have no precedence, so anything with parts of its own is put in brackets."""
    return f"({_words(node)})" if isinstance(node, Chain | FunctionCall | Bracket) else _words(node)


def _enclosed(node: DiceNode) -> str:
    return f"({_words(node)})" if _has_modifiers(node) else _operand(node)


def _has_modifiers(node: DiceNode) -> bool:
    if isinstance(node, Labelled):
        return _has_modifiers(node.inner)
    return isinstance(node, DiceTerm) and node != DiceTerm(node.number, node.die)


def _call(call: FunctionCall) -> str:
    if call.function in _ROUNDINGS:
        return f"{_words(call.arguments[0])}, {_ROUNDINGS[call.function]}"
    *others, last = map(_enclosed, call.arguments)
    of_two, of_many = _EXTREMES[call.function]
    extreme = of_two if len(others) == 1 else of_many
    return f"the {extreme} of {', '.join(others)} and {last}"


def _term(term: DiceTerm) -> str:
    name = term.die.shown
    if term.die.name == "dF":
        name = "Fate die" if term.number == 1 else "Fate dice"
    parts = [f"{_small(term.number)} {name}"]
    if term.reroll:
        often = "every time" if term.rerolls_forever else "once"
        parts.append(f"reroll {_faces(term.reroll)} {often}")
    if term.at_least is not None:
        parts.append(f"treat anything below {term.at_least} as {term.at_least}")
    if term.at_most is not None:
        parts.append(f"treat anything above {term.at_most} as {term.at_most}")
    if term.explode:
        extra = "roll again and add to the same die" if term.compounds else "roll an extra die"
        parts.append(f"{extra} on {_faces(term.explode)}")
    for keeps, highest, number in term.keeps:
        end = f"{'keep' if keeps else 'drop'} the {'highest' if highest else 'lowest'}"
        parts.append(end if number == 1 else f"{end} {_small(number)}")
    if term.success:
        parts.append(f"count those that show {_test(term.success)}")
    if term.failure:
        parts.append(f"take away those that show {_test(term.failure)}")
    return ", ".join(parts)


def _small(number: int) -> str:
    names = _SMALL.split()
    return names[number] if number < len(names) else str(number)


def _test(test: FaceTest) -> str:
    return _TESTS[test.comparison].format(test.number)


def _faces(test: FaceTest) -> str:
    """The faces that pass, as a noun."""
    if test.comparison == "=":
        return f"{test.number}s"
    return _test(test) if "=" in test.comparison else f"anything {_test(test)}"


def _divides(node: DiceNode) -> bool:
    """Whether `node` holds a division that no function has rounded."""
    if isinstance(node, int | DiceTerm):
        return False
    if isinstance(node, Chain):
        return _divides(node.first) or any(op == "/" or _divides(part) for op, part in node.rest)
    if isinstance(node, FunctionCall):
        return node.function in EXTREMES and any(map(_divides, node.arguments))
    return _divides(node.inner)
