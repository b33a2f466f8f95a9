"""The plan for the odds of one term of dice."""

from rules_core.dice.exploding import plan_exploding
from rules_core.dice.keeping import keep_work, one_kept, sum_of_kept
from rules_core.dice.plan import Plan, constant
from rules_core.dice.summing import plan_sum, recurrence_work
from rules_core.dice.term import DiceTerm
from rules_core.dice.weights import Weights

# The most of a term's probability that cutting its explosions short may leave out.
NEGLIGIBLE = 1e-12


def plan_term(term: DiceTerm) -> Plan:
    """The plan for one term, by the method that suits its modifiers."""
    if term.number == 0:
        return constant(0)
    throw = term.throw()
    if not term.explode:
        if term.keeps:
            return _ranked(term, plan_sum(1, throw))
        return plan_sum(term.number, term.scores(throw))
    again = term.explode.among(throw)
    last = {face: weight for face, weight in throw.items() if face not in again}
    if term.compounds and (term.keeps or term.success):
        # Each die's own total matters, so each is cut by itself, with its share of the error.
        return _ranked(term, plan_exploding(1, again, last, NEGLIGIBLE / term.number))
    return plan_exploding(term.number, term.scores(again), term.scores(last), NEGLIGIBLE)


def _ranked(term: DiceTerm, die: Plan) -> Plan:
    """Keeping and counting, for dice whose values follow the plan `die`."""
    kept, bits = term.kept(), term.number * die.bits
    low, high = (-1 if term.failure else 0, 1) if term.success else (die.low, die.high)

    size = len(kept) * (high - low) + 1

    def run() -> Weights:
        if len(kept) == 1:
            return term.scores(one_kept(term.number, die.run(), kept.start))
        if term.keeps:
            return sum_of_kept(term.number, die.run(), kept, term.score)
        return plan_sum(term.number, term.scores(die.run())).run()

    if term.keeps:
        work = keep_work(term.number, die.size, high - low, bits, kept)
    else:
        work = die.size + recurrence_work(size, bits * die.bits / 30, changes=0)
    plan = Plan(run, len(kept) * low, len(kept) * high, 1, size, bits, die.work + work)
    plan.cut = die.cut
    if not term.success:
        plan.open_below, plan.open_above = die.open_below, die.open_above
    return plan
