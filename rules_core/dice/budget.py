"""The work that exact odds may take, and the price of the arithmetic that they are made of.

Work is counted in rough microseconds of CPython. It is never measured, so the same dice are
allowed or refused on every machine.
"""

from typing import NamedTuple

from rules_core.errors import TooMuchWorkError

WORK_BUDGET = 750_000


class Estimate(NamedTuple):
    """What the odds will cost, and the most distinct results that they can have."""

    work: int
    outcomes: int


def check_budget(work: float, text: str) -> None:
    """Raise TooMuchWorkError, naming the dice in `text`, if `work` is more than is allowed."""
    if work > WORK_BUDGET:
        raise TooMuchWorkError(
            f"The exact odds of {text.strip()} are too large to work out. "
            "You can still roll it; for odds, use fewer dice or fewer sides."
        )


def multiplying_work(bits: float, other_bits: float) -> float:
    """The work to multiply integers of these lengths, and to add the product to another."""
    short, long = (bits, other_bits) if bits < other_bits else (other_bits, bits)
    # Python multiplies in 30-bit digits, and by Karatsuba's method from 70 of them.
    digits = short / 30 + 2 if short < 2100 else 70 * (short / 2100) ** 0.585
    return 0.1 + 0.0012 * digits * long / 30
