"""Arithmetic on weights: how many ways there are to make each total.

Weights are the coefficients of a polynomial whose powers are the totals, so adding dice is
multiplying polynomials. Written side by side in one large integer ("packed"), a polynomial is
multiplied by Python's own integer code, far faster than by any loop.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress

# The ways to make each total. It holds only the totals that can happen, in any order.
type Weights = dict[int, int]


def slot_bytes(ways: int) -> int:
    """The room that each weight needs when packed, if they add up to `ways`."""
    return (ways.bit_length() + 7) // 8


def pack(listed: Iterable[int], slot: int) -> int:
    """The weights side by side in one integer, `slot` bytes each, the first lowest."""
    return int.from_bytes(
        b"".join([weight.to_bytes(slot, "little") for weight in listed]), "little"
    )


def unpack(packed: int, slot: int, lowest: int, step: int = 1) -> Weights:
    """Undo `pack`. The first weight is that of the total `lowest`, and each next is `step` on."""
    data = packed.to_bytes(slot_bytes(packed), "little")
    if slot == 1:
        return from_list(data, lowest, step)
    read = int.from_bytes
    listed = [read(data[at : at + slot], "little") for at in range(0, len(data), slot)]
    return from_list(listed, lowest, step)


def to_list(weights: Weights, step: int = 1) -> list[int]:
    """A weight, perhaps zero, for every `step` from the lowest total to the highest."""
    return [weights.get(total, 0) for total in range(min(weights), max(weights) + 1, step)]


def from_list(listed: Sequence[int], lowest: int, step: int = 1) -> Weights:
    """Undo `to_list`, leaving out the totals whose weight is zero."""
    totals = range(lowest, lowest + step * len(listed), step)
    return dict(compress(zip(totals, listed, strict=True), listed))


def regroup(totals: Iterable[int], weights: Weights) -> Weights:
    """Give each weight its new total from `totals`, adding up those that then share one."""
    grouped: Weights = {}
    for total, weight in zip(totals, weights.values(), strict=True):
        grouped[total] = grouped.get(total, 0) + weight
    return grouped


def pair_up(operation: Callable[[int, int], int], left: Weights, right: Weights) -> Weights:
    """Any operation on two independent rolls, by trying every pair of totals."""
    paired: Weights = {}
    for one, one_weight in left.items():
        for other, other_weight in right.items():
            total = operation(one, other)
            paired[total] = paired.get(total, 0) + one_weight * other_weight
    return paired


def add_packed(left: Weights, right: Weights, step: int) -> Weights:
    """The sum of two independent rolls whose totals are each a multiple of `step` apart."""
    slot = slot_bytes(sum(left.values()) * sum(right.values()))
    product = pack(to_list(left, step), slot) * pack(to_list(right, step), slot)
    return unpack(product, slot, min(left) + min(right), step)


def higher_of(left: Weights, right: Weights) -> Weights:
    """The higher of two independent rolls."""
    result: Weights = {}
    left_so_far = right_so_far = before = 0
    for total in sorted(left | right):
        left_so_far += left.get(total, 0)
        right_so_far += right.get(total, 0)
        if so_far := left_so_far * right_so_far:
            result[total] = so_far - before
            before = so_far
    return result
