"""The tree that dice notation is read into, and the meaning of its arithmetic."""

from collections.abc import Callable
from fractions import Fraction
from operator import add, mul, sub
from typing import NamedTuple

from rules_core.dice.term import DiceTerm

type DiceNode = "int | DiceTerm | Chain | Negative | Bracket | Labelled | FunctionCall"
type Exact = int | Fraction

OPERATORS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "/": Fraction,
}
EXTREMES = {"min": min, "max": max}
# Each takes a numerator and a positive denominator.
ROUNDINGS: dict[str, Callable[[int, int], int]] = {
    "floor": lambda top, bottom: top // bottom,
    "ceil": lambda top, bottom: -(-top // bottom),
    "round": lambda top, bottom: (2 * top + bottom) // (2 * bottom),
}


class Chain(NamedTuple):
    """A sum or a product. It is flat, so that a long one needs no deep recursion."""

    first: DiceNode
    rest: tuple[tuple[str, DiceNode], ...]


class Negative(NamedTuple):
    """A value with a minus sign before it."""

    inner: DiceNode


class Bracket(NamedTuple):
    """A value in round brackets, which are kept so that the working can show them."""

    inner: DiceNode


class Labelled(NamedTuple):
    """A value with a note after it, as in `2d6[fire]`."""

    inner: DiceNode
    label: str


class FunctionCall(NamedTuple):
    """One of `ROUNDINGS` with one argument, or one of `EXTREMES` with several."""

    function: str
    arguments: tuple[DiceNode, ...]


def evaluate(node: DiceNode, total_of: Callable[[DiceTerm], int]) -> Exact:
    """The unrounded value of `node`. `total_of` is asked about each term, left to right."""
    if isinstance(node, int):
        return node
    if isinstance(node, DiceTerm):
        return total_of(node)
    if isinstance(node, Chain):
        value = evaluate(node.first, total_of)
        for operator, operand in node.rest:
            value = OPERATORS[operator](value, evaluate(operand, total_of))
        return value
    if isinstance(node, FunctionCall):
        values = [evaluate(argument, total_of) for argument in node.arguments]
        if node.function in EXTREMES:
            return EXTREMES[node.function](values)
        return ROUNDINGS[node.function](*values[0].as_integer_ratio())
    value = evaluate(node.inner, total_of)
    return -value if isinstance(node, Negative) else value
