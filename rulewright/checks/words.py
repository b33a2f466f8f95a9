"""Checks a game's replacements for the product's own phrases."""

import re

from rules_core.errors import UnknownNameError
from rulewright.checks.checker import Checker
from rulewright.phrases import all_phrases

_BLANK = re.compile(r"\{\w+\}")


def check_words(checker: Checker) -> None:
    """Only warnings, so that rewording one of our phrases never stops a game from building."""
    for phrase, replacement in checker.rules.words.items():
        blanks = sorted(set(_BLANK.findall(phrase)))
        if phrase not in all_phrases():
            checker.warn(("words", phrase), UnknownNameError("phrase", phrase, all_phrases()))
        elif blanks != sorted(set(_BLANK.findall(replacement))):
            wanted = f"the blanks {', '.join(blanks)}" if blanks else "no {blanks}"
            checker.warn(("words", phrase), f"The replacement for '{phrase}' should have {wanted}.")
