"""Plans for odds: what is known about a result, and what it will cost, before any work is done.

The estimate and the odds come from the same plan, so they cannot disagree about the method.
"""

from collections.abc import Callable
from math import gcd, lcm
from operator import add, mul

from rules_core.dice.budget import multiplying_work
from rules_core.dice.weights import Weights, add_packed, higher_of, pair_up, regroup


class Plan:
    """How to work out some odds, and what is known of them beforehand.

    `run()` gives the weights of totals from `low` to `high`, a multiple of `step` apart.
    There are at most `size` of them, their sum is about `bits` long, and finding them takes
    `work`. A total stands for the value `total / scale`, which keeps division exact.
    """

    scale = 1
    # Whether explosions were cut short, and whether that hides lower or higher totals.
    cut = open_below = open_above = False

    def __init__(
        self,
        run: Callable[[], Weights],
        low: int,
        high: int,
        step: int,
        size: int,
        bits: float,
        work: float,
    ):
        self.run = run
        self.low = low
        self.high = high
        self.step = step
        possible = (high - low) // (step or 1) + 1
        self.size = size if size < possible else possible
        self.bits = bits
        self.work = work


def constant(number: int) -> Plan:
    """The plan for a plain number."""
    return Plan(lambda: {number: 1}, number, number, 0, 1, 0, 0)


def stretched(plan: Plan, times: int, plus: int = 0, scale: int | None = None) -> Plan:
    """Each total multiplied by `times`, which is not zero, and then raised by `plus`."""

    def run() -> Weights:
        return {total * times + plus: weight for total, weight in plan.run().items()}

    low, high = plan.low * times + plus, plan.high * times + plus
    below, above = plan.open_below, plan.open_above
    if times < 0:
        low, high, below, above = high, low, above, below
    work = plan.work + 0.15 * plan.size
    result = Plan(run, low, high, plan.step * abs(times), plan.size, plan.bits, work)
    result.scale = scale or plan.scale
    result.cut, result.open_below, result.open_above = plan.cut, below, above
    return result


def added(left: Plan, right: Plan) -> Plan:
    """The sum of two independent results, by whichever of two methods is quicker."""
    left, right = _on_one_scale(left, right)
    low, high, step = left.low + right.low, left.high + right.high, gcd(left.step, right.step) or 1
    bits = left.bits + right.bits
    by_pairs = _pairs_work(left, right)
    lengths = [((plan.high - plan.low) // step + 1) * (bits + 8) for plan in (left, right)]
    by_packing = 5 + 0.6 * (high - low) / step + multiplying_work(*lengths)

    def run() -> Weights:
        if by_packing < by_pairs:
            return add_packed(left.run(), right.run(), step)
        return pair_up(add, left.run(), right.run())

    plan = Plan(run, low, high, step, left.size * right.size, bits, min(by_pairs, by_packing))
    plan.open_below = left.open_below or right.open_below
    plan.open_above = left.open_above or right.open_above
    return _combining(plan, left, right, left.scale)


def subtracted(left: Plan, right: Plan) -> Plan:
    """The difference between two independent results."""
    return added(left, stretched(right, -1))


def multiplied(left: Plan, right: Plan) -> Plan:
    """The product of two independent results."""
    corners = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
    plan = Plan(
        lambda: pair_up(mul, left.run(), right.run()),
        min(corners),
        max(corners),
        gcd(left.step * right.low, right.step * left.low, left.step * right.step),
        left.size * right.size,
        left.bits + right.bits,
        _pairs_work(left, right),
    )
    for one, other in ((left, right), (right, left)):
        positive, negative = other.high > 0 or other.open_above, other.low < 0 or other.open_below
        plan.open_above |= (one.open_above and positive) or (one.open_below and negative)
        plan.open_below |= (one.open_above and negative) or (one.open_below and positive)
    return _combining(plan, left, right, left.scale * right.scale)


def divided(left: Plan, divisor: Plan) -> Plan:
    """Each value divided exactly. The parser has made sure that `divisor` is one number, not 0."""
    times = divisor.scale if divisor.low > 0 else -divisor.scale
    return stretched(left, times, scale=left.scale * abs(divisor.low))


def higher(left: Plan, right: Plan) -> Plan:
    """The higher of two independent results."""
    left, right = _on_one_scale(left, right)
    size, bits = left.size + right.size, left.bits + right.bits
    plan = Plan(
        lambda: higher_of(left.run(), right.run()),
        max(left.low, right.low),
        max(left.high, right.high),
        gcd(left.step, right.step, left.low - right.low),
        size,
        bits,
        size * (0.3 + multiplying_work(left.bits, right.bits)),
    )
    plan.open_above = left.open_above or right.open_above
    plan.open_below = all(side.open_below for side in (left, right) if side.low == plan.low)
    return _combining(plan, left, right, left.scale)


def lower(left: Plan, right: Plan) -> Plan:
    """The lower of two independent results."""
    return stretched(higher(stretched(left, -1), stretched(right, -1)), -1)


def rounded(plan: Plan, rounding: Callable[[int, int], int]) -> Plan:
    """Each value made whole by one of `ROUNDINGS`."""
    if plan.scale == 1:
        return plan
    return mapped(plan, lambda total: rounding(total, plan.scale))


def mapped(plan: Plan, change: Callable[[int], int]) -> Plan:
    """Each total put through `change`, which must keep their order and give whole values."""

    def run() -> Weights:
        weights = plan.run()
        return regroup(map(change, weights), weights)

    work = plan.work + plan.size * (0.3 + multiplying_work(plan.bits, 0))
    result = Plan(run, change(plan.low), change(plan.high), 1, plan.size, plan.bits, work)
    result.cut, result.open_below, result.open_above = plan.cut, plan.open_below, plan.open_above
    return result


def _on_one_scale(left: Plan, right: Plan) -> tuple[Plan, Plan]:
    """The same two plans, stretched until equal totals stand for equal values."""
    if left.scale == right.scale:
        return left, right
    scale = lcm(left.scale, right.scale)
    return (
        stretched(left, scale // left.scale, scale=scale),
        stretched(right, scale // right.scale, scale=scale),
    )


def _pairs_work(left: Plan, right: Plan) -> float:
    return left.size * right.size * (0.1 + multiplying_work(left.bits, right.bits))


def _combining(plan: Plan, left: Plan, right: Plan, scale: int) -> Plan:
    """Complete a plan that combines two others."""
    plan.work += left.work + right.work
    plan.cut = left.cut or right.cut
    plan.scale = scale
    return plan
