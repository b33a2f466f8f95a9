"""The sum of exploding dice, cut where a longer run of explosions is too rare to matter.

However the throws fall, each die ends on exactly one face that does not explode. So the total is
those last faces plus some number of exploding ones, and only that number needs a limit.
"""

from bisect import bisect_left
from math import comb, lgamma, log, log2
from operator import add

from rules_core.dice.budget import multiplying_work
from rules_core.dice.plan import Plan, added
from rules_core.dice.summing import plan_sum
from rules_core.dice.weights import Weights, pair_up


def plan_exploding(number: int, again: Weights, last: Weights, negligible: float) -> Plan:
    """The plan for the sum of `number` exploding dice.

    `again` holds the weights of the throws that explode, and `last` of those that do not. The
    runs of explosions that are left out have a chance below `negligible` between them.
    """
    exploding = sum(again.values())
    ways = exploding + sum(last.values())
    most = _most_explosions(number, exploding / ways, negligible)
    low, high = min(again), max(again)
    bits = most * log2(ways) + number
    totals = 1 + most + (high - low) * most * (most + 1) // 2
    each = (len(again) + 1) * (0.1 + multiplying_work(bits, 0)) + multiplying_work(
        bits / 2, bits / 2
    )
    extra = Plan(
        lambda: _explosions(number, again, ways, most),
        most * min(low, 0),
        most * max(high, 0),
        abs(low) if low == high else 1,
        totals,
        bits,
        totals * each + most * (1 + 3 * multiplying_work(bits, bits)),
    )
    extra.cut, extra.open_below, extra.open_above = True, low < 0, high > 0
    return added(extra, plan_sum(number, last))


def _most_explosions(number: int, chance: float, negligible: float) -> int:
    """How many explosions among `number` dice leave out less than `negligible` of the odds."""

    def rare_from(count: int) -> bool:
        # The chances of `count` explosions and more shrink at least as fast as this ratio.
        ratio = chance * (number + count) / (count + 1)
        if ratio >= 1:
            return False
        orders = lgamma(number + count) - lgamma(number) - lgamma(count + 1)
        exactly = orders + count * log(chance) + number * log(1 - chance)
        return exactly - log(1 - ratio) < log(negligible)

    beyond = 16
    while not rare_from(beyond):
        beyond *= 2
    return bisect_left(range(beyond), True, key=rare_from) - 1


def _explosions(number: int, again: Weights, ways: int, most: int) -> Weights:
    """What up to `most` explosions add to `number` dice. One throw can fall in `ways` ways."""
    extra: Weights = {}
    run = {0: 1}
    for count in range(most + 1):
        orders = comb(number + count - 1, count) * ways ** (most - count)
        for total, weight in run.items():
            extra[total] = extra.get(total, 0) + orders * weight
        run = pair_up(add, again, run)
    return extra
