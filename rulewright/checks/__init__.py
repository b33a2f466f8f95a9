"""Finds the mistakes in a game's data that its shape alone does not show."""

from collections.abc import Collection

from rules_core import Game
from rulewright.checks.calculators import check_calculators, try_calculators
from rulewright.checks.characters import check_characters
from rulewright.checks.checker import Checker, WrittenPlaces
from rulewright.checks.examples import check_examples
from rulewright.checks.glossary import check_glossary
from rulewright.checks.play import try_characters
from rulewright.checks.printing import check_printing
from rulewright.checks.tables import check_tables
from rulewright.checks.unused import check_unused
from rulewright.checks.words import check_words
from rulewright.problems import Problems


def check_game(
    game: Game,
    written: WrittenPlaces,
    incomplete: Collection[str],
    problems: Problems,
    *,
    thorough: bool,
) -> None:
    """Report each mistake in a game that has just been read, at the place where it is `written`.

    `incomplete` names the sections of game.yml that have lost something to a mistake in its shape.
    `thorough` also runs every calculator at its inputs' extremes, which takes a moment.
    """
    checker = Checker(game, written, incomplete, problems)
    check_glossary(checker)
    check_tables(checker)
    check_calculators(checker)
    check_characters(checker)
    check_examples(checker)
    check_printing(checker)
    check_words(checker)
    if checker.is_sound:
        check_unused(checker)
    if thorough:
        try_calculators(checker)
        try_characters(checker)
