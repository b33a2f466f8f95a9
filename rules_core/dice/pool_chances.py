"""The joint odds of several questions about one pool.

Faces are dealt out in order, each to some of the dice. All that matters afterwards is how many dice
are placed and the answers so far, so ways that agree on those are merged.
"""

from collections.abc import Sequence
from itertools import accumulate, groupby
from math import ceil, comb, log2, prod
from operator import sub
from typing import NamedTuple

from rules_core.dice.budget import Estimate, check_budget, multiplying_work
from rules_core.dice.expression import Expression
from rules_core.dice.pools import Question, pool_of
from rules_core.dice.weights import Weights

# Answers that are sums share one integer, as its digits in this base, so one addition updates all.
# It is more than twice the largest sum, and not round, since round keys collide in a dict.
_BASE = 2**41 + 2**20 + 7
_SAMPLES = 6
# Counts stop here, so that they always fit in a float.
_PAST_ANY_BUDGET = 10**100


class _Face(NamedTuple):
    """A face, or a run of faces that no question tells apart, and its score for each sum."""

    weight: int
    scores: tuple[int, ...]


class _Pool:
    """A pool of dice and the questions put to it, arranged for dealing.

    Dice are ranked in the order that `faces` are dealt. `sums` are the questions that add up a
    score, and `ranks` holds the dice that each of them reads. `horizon` is how many dice must be
    placed before every answer is known.
    """

    def __init__(self, expression: Expression, questions: Sequence[Question]):
        term = pool_of(expression)
        self.number = term.number
        self.kept = term.kept()
        self.sums = [
            question for question in dict.fromkeys(questions) if question.kind != "matching"
        ]
        self.matching = any(question.kind == "matching" for question in questions)
        self.ranks = [question.ranks(self.kept) for question in self.sums]
        self.faces = [
            _Face(weight, tuple([question.score(face) for question in self.sums]))
            for face, weight in reversed(term.throw().items())
        ]
        read = [question.ranks(self.kept) for question in questions]
        # No question reads a die past this rank, so deal from the end that reaches it sooner.
        self.horizon = max((ranks.stop for ranks in read), default=self.number)
        from_lowest = max((self.number - ranks.start for ranks in read), default=self.number)
        if from_lowest < self.horizon:
            self.horizon = from_lowest
            self.faces.reverse()
            self.kept, *self.ranks = (
                range(self.number - ranks.stop, self.number - ranks.start)
                for ranks in (self.kept, *self.ranks)
            )
        if not self.matching:
            runs = groupby(self.faces, key=lambda face: face.scores)
            self.faces = [_Face(sum(face.weight for face in run), scores) for scores, run in runs]
        self.ways = sum(face.weight for face in self.faces)

    def estimate(self) -> Estimate:
        """What `deal` will cost, from a sample of its faces and ranks."""
        each_move = 0.05 + multiplying_work(self.number * log2(self.ways), self.number)

        def work(dealt: int, placed: int, moves: int) -> float:
            return moves * (1.5 + self._states(dealt, placed) * each_move)

        faces, ranks = len(self.faces), _sample(range(self.horizon))
        total = 20 + faces * self.horizon * (1 + len(self.sums)) + self.horizon * 10 * each_move
        for placed, stands_for in ranks:
            total += stands_for * work(max(1, faces - 1), placed, 1)
            for dealt, also_for in _sample(range(1, faces - 1)):
                total += stands_for * also_for * work(dealt, placed, self.horizon - placed)
        outcomes = min(self._states(faces, self.horizon), self._outcomes_by_first_die())
        return Estimate(ceil(total + outcomes * (1 + len(self.sums) / 2)), outcomes)

    def _states(self, dealt: int, placed: int) -> int:
        """At most how many sets of answers come of giving `placed` dice the first `dealt` faces."""
        answers = []
        for column, ranks in enumerate(self.ranks):
            scores = [face.scores[column] for face in self.faces[:dealt]]
            answers.append(_among(ranks, placed) * (max(scores) - min(scores)) + 1)
        if self.matching:
            answers.append(max(1, _among(self.kept, placed)))
        return min(prod(answers), comb(placed + dealt - 1, placed), _PAST_ANY_BUDGET)

    def _outcomes_by_first_die(self) -> int:
        """Another bound: the first kept die's face narrows what the others can show."""
        matching_sizes = max(1, len(self.kept)) if self.matching else 1
        answers = [matching_sizes] * len(self.faces)
        for column, ranks in enumerate(self.ranks):
            scores = [face.scores[column] for face in reversed(self.faces)]
            spreads = map(sub, accumulate(scores, max), accumulate(scores, min), strict=False)
            others = len(ranks) - 1 if self.kept.start in ranks else len(ranks)
            answers = [
                n * (others * spread + 1) for n, spread in zip(answers, spreads, strict=True)
            ]
        return sum(answers)

    def deal(self) -> dict[int, Weights]:
        """The weights of the packed sums, for each size of the largest matching set."""
        # `states[placed][most]` holds the weights of the packed sums, where `placed` dice have a
        # face and the largest matching set is `most`. The last of them holds the finished ways.
        states: list[dict[int, Weights]] = [{} for _ in range(self.horizon + 1)]
        states[0][0] = {0: 1}
        # How many of the first 0, 1, 2... dice can be part of a matching set.
        matchable = self.kept if self.matching else range(0)
        held = [_among(matchable, rank) for rank in range(self.horizon + 1)]
        lower = self.ways
        for face in self.faces:
            lower -= face.weight
            gains = self._gains(face)
            for placed in reversed(range(self.horizon)):
                if not states[placed]:
                    continue
                for reached, ways in self._moves(placed, face.weight, lower):
                    gain, alike = gains[reached] - gains[placed], held[reached] - held[placed]
                    for most, before in states[placed].items():
                        after = states[reached].setdefault(max(most, alike), {})
                        for sums, weight in before.items():
                            sums += gain
                            after[sums] = after.get(sums, 0) + weight * ways
        return states[-1]

    def _gains(self, face: _Face) -> list[int]:
        """The packed sums if the first 0, 1, 2... dice all showed `face`."""
        gains = [0] * (self.horizon + 1)
        for score, ranks in zip(face.scores, self.ranks, strict=True):
            gains = [gain * _BASE + score * _among(ranks, n) for n, gain in enumerate(gains)]
        return gains

    def _moves(self, placed: int, weight: int, lower: int) -> list[tuple[int, int]]:
        """Each rank that one face can fill up to, and in how many ways."""
        left = self.number - placed
        moves = []
        finishing = (weight + lower) ** left - lower**left
        for count in range(1, self.horizon - placed if lower else 0):
            ways = comb(left, count) * weight**count
            moves.append((placed + count, ways))
            finishing -= ways * lower ** (left - count)
        return [*moves, (self.horizon, finishing)]


def estimate_pool(expression: Expression, questions: Sequence[Question]) -> Estimate:
    """What `pool_odds` would cost. It does none of that work."""
    return _Pool(expression, questions).estimate()


def pool_odds(
    expression: Expression, questions: Sequence[Question]
) -> tuple[dict[tuple[int, ...], int], int]:
    """The weight of each possible tuple of answers, and the denominator of those weights.

    A tuple is in the order of `questions`. Raises RulesError if `expression` is not a pool, and
    TooMuchWorkError, before any work is done, if the odds would cost more than `WORK_BUDGET`.
    """
    pool = _Pool(expression, questions)
    check_budget(pool.estimate().work, expression.text)
    # The answer to "matching" comes after the sums, so it is at -1.
    columns = [pool.sums.index(each) if each in pool.sums else -1 for each in questions]
    joint = {}
    for most, weights in pool.deal().items():
        for packed, weight in weights.items():
            answers = [*_digits(packed, len(pool.sums)), most]
            joint[tuple([answers[column] for column in columns])] = weight
    return joint, pool.ways**pool.number


def _digits(packed: int, length: int) -> list[int]:
    """Undo the packing of sums, which Fate dice can make negative."""
    digits = []
    for _ in range(length):
        packed, digit = divmod(packed + _BASE // 2, _BASE)
        digits.append(digit - _BASE // 2)
    return digits[::-1]


def _among(ranks: range, placed: int) -> int:
    """How many of `ranks` are among the first `placed`."""
    return max(0, min(placed, ranks.stop) - ranks.start)


def _sample(values: range) -> list[tuple[int, int]]:
    """A few of `values`, each with how many it stands for, so that an estimate stays quick."""
    stride = len(values) // _SAMPLES + 1
    runs = [values[start : start + stride] for start in range(0, len(values), stride)]
    return [(run[len(run) // 2], len(run)) for run in runs]
