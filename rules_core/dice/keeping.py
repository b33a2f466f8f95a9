"""The sum of the dice that are kept, without listing the ways that the dice can fall."""

from collections.abc import Callable
from math import comb

from rules_core.dice.budget import multiplying_work
from rules_core.dice.weights import Weights, slot_bytes, unpack


def one_kept(number: int, die: Weights, rank: int) -> Weights:
    """The value of the die at `rank`, where the highest has rank 0.

    Going up through the faces, count the ways that it shows this face or a lower one.
    """
    ways = sum(die.values())
    weights = {}
    reached = before = 0
    for face in sorted(die):
        reached += die[face]
        if rank == 0:
            so_far = reached**number
        elif 2 * rank < number:
            so_far = _at_most(rank, number, ways - reached, reached)
        else:
            so_far = ways**number - _at_most(number - rank - 1, number, reached, ways - reached)
        weights[face] = so_far - before
        before = so_far
    return weights


def _at_most(most: int, number: int, hits: int, misses: int) -> int:
    """The ways for at most `most` of `number` dice to hit."""
    ways, power = 1, 1
    for count in range(1, most + 1):
        power = power * hits * (number - count + 1) // count
        ways = ways * misses + power
    return int(ways * misses ** (number - most))


def sum_of_kept(number: int, die: Weights, kept: range, score: Callable[[int], int]) -> Weights:
    """The total score of the dice whose ranks are in `kept`, where the highest has rank 0.

    Faces are dealt out in order, from the end where fewer dice are dropped. `partial[held]` packs
    the scores of the ways in which the faces so far fill that end and `held` of the kept ranks.
    `starts` counts the ways that the kept ranks begin at this face, and `ends` that they end at it.
    Scores are packed in the direction of dealing, so that the integers start short.
    """
    direction = -1 if kept.start <= number - kept.stop else 1
    faces = [(score(face), die[face]) for face in sorted(die)[::direction]]
    wanted, skipped = len(kept), min(kept.start, number - kept.stop)
    spare = number - skipped - wanted
    origin = min(points * direction for points, _ in faces)
    earlier, later = 0, sum(weight for _, weight in faces)
    slot = slot_bytes(later**number)
    partial = [0] * wanted
    complete = 0
    for points, weight in faces:
        shift = (points * direction - origin) * slot * 8
        later -= weight
        starts = _reaching(weight, earlier, skipped, wanted - 1)
        ends = _reaching(weight, later, spare, wanted + skipped)
        finished = sum(
            comb(number, before) * earlier**before * ends[wanted + skipped - before]
            for before in range(skipped + 1)
        )
        for held in range(1, wanted):
            ways = comb(number, skipped + held) * ends[wanted - held]
            finished = (finished << shift) + ways * partial[held]
        complete += finished << shift
        for held in range(wanted - 1, 0, -1):
            packed = starts[held]
            for before in range(1, held):
                ways = comb(skipped + held, held - before) * weight ** (held - before)
                packed = (packed << shift) + ways * partial[before]
            partial[held] += packed << shift
        earlier += weight
    return unpack(complete, slot, wanted * origin * direction, direction)


def keep_work(number: int, faces: int, span: int, bits: float, kept: range) -> float:
    """The work of `one_kept` or `sum_of_kept`. `bits` is the length of the denominator."""
    wanted, skipped = len(kept), min(kept.start, number - kept.stop)
    if wanted == 1:
        return faces * (
            0.4
            + 2 * multiplying_work(bits / 2, bits / 2)
            + 5 * skipped * multiplying_work(bits / 4, 30)
        )
    # The factors are fitted to timings: on average, a packed integer is far from its full length.
    packed = wanted * span * bits
    each_move = 0.3 + wanted / 70 + multiplying_work(packed / 7, 30 + bits * wanted / number / 6)
    each_face = (
        4
        + (wanted + 4 * skipped) * (0.5 + multiplying_work(bits / 2, bits / 2))
        + (wanted - 1) * multiplying_work(packed / 5, bits * (1 - wanted / number / 2))
        + wanted * wanted / 2 * each_move
    )
    return faces * each_face + 0.3 * wanted * span


def _reaching(weight: int, others: int, dropped: int, most: int) -> list[int]:
    """The ways for `dropped + n` dice to show one face at least n times, for n up to `most`.

    The face has `weight`, and the faces that the rest may show have `others` between them.
    """
    ways = [(weight + others) ** dropped]
    excess = others ** (dropped + 1)
    for count in range(most):
        ways.append(ways[-1] * (weight + others) - comb(dropped + count, count) * excess)
        excess *= weight
    return ways
