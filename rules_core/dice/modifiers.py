"""Reading the modifiers of a term of dice, and refusing those that make no sense together."""

import re

from rules_core.dice.scanner import Scanner
from rules_core.dice.term import DiceTerm, FaceTest, Keep

# A comparison is matched as an empty name, and left for the scanner to read as a test.
_MODIFIER = re.compile(
    r"\s*(r[or]|r(?![a-z])|m(?:in|ax)(?!\s*\()|!!?|k[hl]?|d[hlf]|(?<!\s)d|cs|f(?![a-z])|(?=[<>=≤≥]))"
)
_KINDS = {
    **dict.fromkeys(["r", "ro", "rr"], "reroll"),
    **dict.fromkeys(["!", "!!"], "explosion"),
    **dict.fromkeys(["k", "kh", "kl", "d", "dh", "dl"], "keep"),
    **dict.fromkeys(["", "cs"], "count of successes"),
    **dict.fromkeys(["f", "df"], "count of failures"),
    "min": "minimum",
    "max": "maximum",
}
USE_THE_ODDS = (
    "A comparison counts dice and never tests a total. For the chance of a total, "
    "leave it out and read the 'at least' column of the odds."
)


def read_modifiers(scanner: Scanner, term: DiceTerm) -> tuple[DiceTerm, float]:
    """`term` with the modifiers at the cursor, and the throws that one die takes on average.

    Raises NotationError for a modifier that is incomplete, repeated, or at odds with another.
    """
    places: dict[str, int] = {}
    while match := _MODIFIER.match(scanner.text, scanner.at):
        name, at = match[1], match.start(1)
        kind = _KINDS[name]
        if kind in places and kind != "keep":
            raise scanner.error(f"These dice already have a {kind}", "Keep one of the two.", at)
        places[kind] = at
        scanner.at = match.end()
        term = _modified(scanner, term, name, at)
    if not places:
        return term, 1
    _check_together(scanner, term, places)
    tested = term.reroll or term.explode or term.success
    return term, _check_tests(scanner, term, places) if tested else 1


def _modified(scanner: Scanner, term: DiceTerm, name: str, at: int) -> DiceTerm:
    """`term` with the modifier `name`, which starts at `at`. Its number or test is read here."""
    match name:
        case "r":
            raise scanner.error(
                "'r' means different things in different dice rollers",
                "Write 'ro' to reroll once, or 'rr' to keep rerolling.",
                at,
            )
        case "ro" | "rr":
            test = _own_test(scanner, name) or FaceTest("=", term.die.faces[0])
            return term._replace(reroll=test, rerolls_forever=name == "rr")
        case "!" | "!!":
            test = _own_test(scanner, name) or FaceTest("=", term.die.faces[-1])
            return term._replace(explode=test, compounds=name == "!!")
        case "min":
            return term._replace(at_least=_number(scanner, name))
        case "max":
            return term._replace(at_most=_number(scanner, name))
        case "" | "cs":
            return term._replace(success=_test(scanner, name))
        case "f" | "df":
            return term._replace(failure=_test(scanner, name))
    return term._replace(keeps=(*term.keeps, _keep(scanner, term, name, at)))


def _number(scanner: Scanner, name: str) -> int:
    number = scanner.number()
    if number is None:
        raise scanner.error(f"'{name}' needs a number straight after it", f"Try 4d6{name}2.")
    return number


def _test(scanner: Scanner, name: str) -> FaceTest:
    if test := scanner.test():
        return test
    raise scanner.error(f"'{name}' needs a face or a comparison", f"Try {name}1 or {name}>=5.")


def _own_test(scanner: Scanner, name: str) -> FaceTest | None:
    """The optional test of a reroll or an explosion."""
    at = scanner.at
    test = scanner.test()
    if test and scanner.text[at].isspace():
        written = f"{test.comparison}{test.number}"
        raise scanner.error(
            f"After a space, '{written}' could belong to '{name}' or could count successes",
            f"Write {name}{written} for the first, or {written}{name} for the second.",
            at,
        )
    return test


def _keep(scanner: Scanner, term: DiceTerm, name: str, at: int) -> Keep:
    number = _number(scanner, name) if name == "d" else scanner.number()
    keep = Keep(name[0] == "k", name in ("k", "kh", "dh"), 1 if number is None else number)
    available = len(term.kept())
    left = keep.number if keep.keeps else available - keep.number
    if left > available:
        raise scanner.error(
            f"This keeps more dice than there are: {left} of {available}",
            "Roll more dice, or keep fewer.",
            at,
        )
    if left < 1:
        raise scanner.error("This leaves no dice to count", "Keep at least one die.", at)
    return keep


def _check_together(scanner: Scanner, term: DiceTerm, places: dict[str, int]) -> None:
    if term.keeps and term.explode and not term.compounds:
        raise scanner.error(
            "'!' adds separate dice, so it cannot go with keeping or dropping",
            "Write '!!' to add each extra roll to its own die.",
            places["explosion"],
        )
    if term.failure and not term.success:
        raise scanner.error(
            "Failures are taken from successes, and no successes are counted",
            "Say what succeeds too, as in 5d10>=8f1.",
            places["count of failures"],
        )
    if term.at_least is not None and term.at_most is not None and term.at_least > term.at_most:
        raise scanner.error("The minimum is above the maximum", "Swap them.", places["minimum"])


def _check_tests(scanner: Scanner, term: DiceTerm, places: dict[str, int]) -> float:
    """The throws that one die takes on average.

    Raises NotationError for a test that no face meets, or that never lets the rolling stop.
    """

    def share(test: FaceTest, weights: dict[int, int], kind: str) -> float:
        passing = sum(test.among(weights).values())
        if not passing:
            fix = USE_THE_ODDS if test is term.success else "Test for a face that can come up."
            problem = (
                f"No face can match {test.comparison}{test.number}: "
                f"this {term.die.shown} shows {min(weights)} to {max(weights)}"
            )
            raise scanner.error(problem, fix, places[kind])
        return passing / sum(weights.values())

    def repeats(test: FaceTest, weights: dict[int, int], kind: str) -> float:
        chance = share(test, weights, kind)
        if chance == 1:
            raise scanner.error(
                f"This {kind} is endless, because every face of the {term.die.shown} sets it off",
                "Leave at least one face that stands.",
                places[kind],
            )
        return chance

    throws = 1.0
    if term.reroll:
        chance = repeats(term.reroll, dict.fromkeys(term.die.faces, 1), "reroll")
        throws = 1 / (1 - chance) if term.rerolls_forever else 1 + chance
    throw = term.throw()
    if term.explode:
        throws /= 1 - repeats(term.explode, throw, "explosion")
    if term.success and not term.compounds:
        share(term.success, throw, "count of successes")
    if term.failure and not term.compounds:
        share(term.failure, throw, "count of failures")
    return throws
