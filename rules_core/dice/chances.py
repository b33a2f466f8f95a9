"""The odds of an expression, and what they will cost."""

from collections.abc import Sequence
from functools import reduce
from math import ceil

from rules_core.dice.budget import Estimate, check_budget
from rules_core.dice.distribution import CutDistribution, Distribution
from rules_core.dice.expression import Expression
from rules_core.dice.nodes import ROUNDINGS, Chain, DiceNode, FunctionCall, Negative
from rules_core.dice.parser import parse
from rules_core.dice.plan import (
    Plan,
    added,
    constant,
    divided,
    higher,
    lower,
    multiplied,
    rounded,
    stretched,
    subtracted,
)
from rules_core.dice.pool_chances import estimate_pool
from rules_core.dice.pools import Question
from rules_core.dice.term import DiceTerm
from rules_core.dice.term_plan import plan_term

_COMBINE = {"+": added, "-": subtracted, "*": multiplied, "/": divided, "max": higher, "min": lower}


def odds(expression: str | Expression) -> Distribution:
    """The exact chance of every total of some dice, such as "4d6kh3".

    A total that is not whole is rounded down, as it is in a roll. Exploding dice have no highest
    total, so their rarest runs are left out and the result is marked `approximate`.

    Raises RulesError if the text is not dice notation, and TooMuchWorkError, before any work is
    done, if the odds would cost more than `WORK_BUDGET`.
    """
    if not isinstance(expression, Expression):
        expression = parse(expression)
    plan = _whole_plan(expression)
    check_budget(plan.work, expression.text)
    weights = plan.run()
    denominator = sum(weights.values())
    if plan.cut:
        return CutDistribution(weights, denominator, plan.open_below, plan.open_above)
    return Distribution(weights, denominator)


def estimate(expression: Expression, questions: Sequence[Question] = ()) -> Estimate:
    """What `odds` would cost or, given questions, `pool_odds`. It does none of that work."""
    if questions:
        return estimate_pool(expression, questions)
    plan = _whole_plan(expression)
    return Estimate(ceil(plan.work), plan.size)


def _whole_plan(expression: Expression) -> Plan:
    plan = rounded(_plan(expression.root), ROUNDINGS["floor"])
    # Putting the totals in order, and adding up their weights.
    plan.work += 10 + plan.size * (0.4 + plan.bits / 2000)
    return plan


def _plan(node: DiceNode) -> Plan:
    if isinstance(node, DiceTerm):
        return plan_term(node)
    if isinstance(node, int):
        return constant(node)
    if isinstance(node, Chain):
        plan = _plan(node.first)
        for operator, operand in node.rest:
            # A plain number only moves the totals, which is far less work than combining them.
            if isinstance(operand, int) and operator in "+-":
                plan = stretched(plan, 1, plan.scale * (operand if operator == "+" else -operand))
            elif isinstance(operand, int) and operator == "*" and operand:
                plan = stretched(plan, operand)
            else:
                plan = _COMBINE[operator](plan, _plan(operand))
        return plan
    if isinstance(node, FunctionCall):
        if node.function in ROUNDINGS:
            return rounded(_plan(node.arguments[0]), ROUNDINGS[node.function])
        return reduce(_COMBINE[node.function], map(_plan, node.arguments))
    return stretched(_plan(node.inner), -1) if isinstance(node, Negative) else _plan(node.inner)
