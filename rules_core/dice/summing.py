"""The sum of several dice of one kind."""

from math import log2
from operator import ne

from rules_core.dice.budget import multiplying_work
from rules_core.dice.plan import Plan
from rules_core.dice.weights import Weights, from_list, pack, slot_bytes, to_list, unpack


def plan_sum(number: int, die: Weights) -> Plan:
    """The sum of `number` dice, by whichever of two methods is quicker."""
    low, high, ways = min(die), max(die), sum(die.values())
    bits = number * log2(ways)
    if number == 1:
        return Plan(lambda: die, low, high, 1, len(die), bits, len(die) / 10)
    listed = to_list(die)
    size = number * (high - low) + 1
    by_packing = 0.25 * size + multiplying_work(size * bits / 2, size * bits / 2)
    by_recurrence = recurrence_work(
        size, bits, changes=sum(map(ne, listed, listed[1:], strict=False))
    )

    def run() -> Weights:
        if by_recurrence < by_packing:
            return from_list(_power(listed, number), number * low)
        slot = slot_bytes(ways**number)
        return unpack(pack(listed, slot) ** number, slot, number * low)

    return Plan(run, number * low, number * high, 1, size, bits, min(by_packing, by_recurrence))


def recurrence_work(size: int, bits: float, changes: int) -> float:
    """The work to find `size` totals, if a die's weight `changes` so often from face to face."""
    return 12 + size * (0.15 + (1.5 + 2 * changes) * multiplying_work(bits, 30))


def _power(die: list[int], number: int) -> list[int]:
    """The coefficients of Q = P ** number, where P has the coefficients `die`.

    Differentiating gives P Q' = number P' Q, which yields each coefficient from those before it.
    A die's weights seldom change from one face to the next, so multiplying both sides by
    (1 - x) ** 2 cancels all but a few terms: three, for a fair die of any size.
    """
    left = _differences(_differences(die))
    slope = [number * power * weight for power, weight in enumerate(die)]
    right = _differences(_differences(slope))
    terms = [
        (-back, right[back] + back * left[back], left[back])
        for back in range(1, len(left))
        if left[back] or right[back]
    ]
    size = number * (len(die) - 1) + 1
    needed = (size + 1) // 2 if die == die[::-1] else size
    found = [0] * len(left) + [die[0] ** number]
    for power in range(1, needed):
        weight = 0
        for back, constant, factor in terms:
            weight += (constant - power * factor) * found[back]
        found.append(weight // (power * die[0]))
    del found[: len(left)]
    return found + found[: size - needed][::-1]


def _differences(coefficients: list[int]) -> list[int]:
    """The polynomial times (1 - x)."""
    return [b - a for a, b in zip([0, *coefficients], [*coefficients, 0], strict=True)]
