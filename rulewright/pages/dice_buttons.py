"""Makes a button of each roll in a page's text, and checks the averages printed beside them."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial

from lxml.html import HtmlElement

from rules_core import RulesError, TooMuchWorkError, odds
from rules_core.dice import find_dice, highest_of, parse, printed_averages
from rulewright.pages.markdown import new_element
from rulewright.pages.page import Page
from rulewright.pages.passages import Passage
from rulewright.pages.volume import Volume
from rulewright.problems import Problems

_EXPLOSION = re.compile(r"!!?(?: ?[-+−] ?\d+\b)?(?= [a-zа-я]|[,.;)]|\s*$)")  # noqa: RUF001
# Many languages write a thousand as 1.000 or 1 000. A space may also stand between two numbers, so
# it counts only before 000, or in a round number that multiplies.
_MARK = r"[. \u00a0\u2009\u202f]"
_THOUSANDS_MARK = re.compile(
    rf"([×xX*]\s?[0-9]{{1,3}}){_MARK}(?=[0-9][05]0(?![\w-]))|([0-9]){_MARK}(?=000\b)"
)


class DiceButtons:
    """Finds the dice in one volume's text."""

    def __init__(self, volume: Volume, problems: Problems):
        game = volume.source.game if volume.source else None
        # Outside a game, the browser has no rules to tell it of any other letter.
        self.letters = game.dice_letters if game else "d"
        self.joins_by_highest = bool(game and game.rules.joined_dice == "highest")
        self._volume = volume
        self._problems = problems
        # Dice have this in them, and most text does not.
        self._die = re.compile(rf"(?i:[d\uff44{self.letters}])[\d%\uff05F]")

    def find(self, text: str, page: Page) -> Iterator[tuple[int, int, HtmlElement]]:
        """The start and end of each roll, with its button. A wrong average gets a warning."""
        if not self._die.search(text):
            return
        plain = _with_commas(text)
        for start, end in find_dice(plain, self.letters):
            end = self._past_explosion(text, start, end)
            button = new_element(
                "button", {"class": "rw-dice", "type": "button", "data-is": "dice"}
            )
            button.text = text[start:end]
            if (meant := self._meant(plain[start:end])) != button.text:
                button.set("data-means", meant)
            yield start, end, button
        self._check_averages(text, page)

    def _check_averages(self, text: str, page: Page) -> None:
        for start, printed, dice in printed_averages(text, self.letters):
            with suppress(TooMuchWorkError):
                mean = _average(self._meant(dice), self.letters)
                if mean != printed:
                    after = text.index(dice, start) + len(dice)
                    written = text[start : after + (2 if text[after].isspace() else 1)]
                    problem = f"{written} on '{page.title}' is wrong: the dice average {mean}."
                    search = partial(Passage.places_of_average, written=written)
                    for place in self._volume.places_in(page, search):
                        self._problems.warn(place, problem)

    def _meant(self, dice: str) -> str:
        return highest_of(dice, self.letters) if self.joins_by_highest else dice

    def _past_explosion(self, text: str, start: int, end: int) -> int:
        """Takes in a `!` that can't be ending a sentence: "3d6! damage", or "3d6!" in a cell."""
        marks = _EXPLOSION.match(text, end)
        if not marks or (not text[marks.end() :].strip() and text[:start].strip()):
            return end
        try:
            parse(text[start : marks.end()], self.letters)
        except RulesError:
            return end
        return marks.end()


def _with_commas(text: str) -> str:
    """The same length of text, with its thousands marked as dice notation marks them."""
    return _THOUSANDS_MARK.sub(r"\1\2,", text)


@lru_cache(maxsize=1024)  # A bestiary prints the same few rolls many times.
def _average(dice: str, letters: str) -> int:
    return math.floor(odds(parse(dice, letters)).mean)
