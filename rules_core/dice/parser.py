"""Reading dice notation into an `Expression`, by recursive descent."""

import re

from rules_core.dice.expression import Expression
from rules_core.dice.modifiers import USE_THE_ODDS, read_modifiers
from rules_core.dice.nodes import (
    EXTREMES,
    ROUNDINGS,
    Bracket,
    Chain,
    DiceNode,
    FunctionCall,
    Labelled,
    Negative,
    evaluate,
)
from rules_core.dice.scanner import Scanner
from rules_core.dice.term import SPECIAL_DICE, DiceTerm, Die
from rules_core.errors import RulesError

MAX_DICE = 1000
MAX_SIDES = 1000
MAX_DEPTH = 20
# This keeps every total within what a float, and so a chart, can hold.
MAX_FACTORS = 20
# The throws that a roll takes on average, with rerolls and explosions. This keeps it quick.
MAX_THROWS = 20_000
# The faces of all the terms together. Planning looks at each, and a refusal must come quickly.
MAX_FACES = 10_000

# Most rolls look like 2d6+3. With so few digits they are within every limit, and skip the parser.
_SIMPLE = re.compile(r"([0-9]{0,3})d([1-9][0-9]{0,2})(?: ?([+-]) ?([0-9]{1,3}))?")
_WORD = re.compile(r"[^\W\d]+")


def parse(text: str, letters: str = "d") -> Expression:
    """Read dice notation, such as "2d6 + 3" or "max(d8, d8)[fire]". Capitals make no difference.

    Each of `letters` can stand for d, as W does in German, and dice are shown with the first.

    Raises RulesError, whose `position` is the offset of the fault, for text that is not notation,
    that passes one of this module's limits, or that could never finish rolling.
    """
    if letters[0] == "d" and isinstance(text, str) and (simple := _SIMPLE.fullmatch(text)):
        number, sides, sign, bonus = simple.groups()
        term = DiceTerm(int(number or 1), _numbered(int(sides)))
        return Expression(text, Chain(term, ((sign, int(bonus)),)) if sign else term)
    parser = _Parser(text, letters)
    root = parser.sum()
    if not parser.at_end():
        raise parser.stray()
    return Expression("".join(parser.shown), root, letters[0])


def _numbered(sides: int) -> Die:
    return SPECIAL_DICE.get(sides) or Die(f"d{sides}", range(1, sides + 1))


class _Parser(Scanner):
    """One method for each rule of the grammar, which is:

        sum     = product (("+" | "-") product)*
        product = signed (("*" | "/") signed)*
        signed  = ("+" | "-")? atom ("[" label "]")?
        atom    = number | dice | "(" sum ")" | function "(" sum ("," sum)* ")"
        dice    = number? "d" sides modifier*

    `signed` skips the spaces on both its sides, so the rules above it never meet one.
    """

    # What has been used so far of each limit.
    depth = 0
    factors = 0
    faces = 0
    throws = 0.0

    def __init__(self, typed: str, letters: str):
        super().__init__(typed)
        self.letter = letters[0]
        self.letters = f"d{letters.lower()}"
        # The typed characters, with the game's letter in each term of dice read so far.
        self.shown = list(typed)

    def sum(self) -> DiceNode:
        first = self.product()
        rest = []
        while (operator := self.text[self.at]) in "+-":
            self.at += 1
            rest.append((operator, self.product()))
        return Chain(first, tuple(rest)) if rest else first

    def product(self) -> DiceNode:
        first = self.signed()
        rest = []
        while (operator := self.text[self.at]) in "*x/":
            self.factors += 1
            if self.factors > MAX_FACTORS:
                raise self.error(
                    "This multiplies or divides too often", f"Do so at most {MAX_FACTORS} times."
                )
            self.at += 1
            rest.append(("/", self.divisor()) if operator == "/" else ("*", self.signed()))
        return Chain(first, tuple(rest)) if rest else first

    def divisor(self) -> DiceNode:
        self.peek()
        at = self.at

        def refuse_dice(_: DiceTerm) -> int:
            raise self.error(
                "You cannot divide by dice",
                "Divide by a number. If the slash means 'or', roll each side by itself.",
                at,
            )

        node = self.signed()
        if evaluate(node, refuse_dice) == 0:
            raise self.error("You cannot divide by zero", "Divide by another number.", at)
        return node

    def signed(self) -> DiceNode:
        sign = self.peek()
        if sign in "+-":
            self.at += 1
            self.peek()
        node = self.atom()
        if self.peek() == "[":
            node = Labelled(node, self.label())
        return Negative(node) if sign == "-" else node

    def label(self) -> str:
        start, end = self.at + 1, self.text.find("]", self.at)
        if end < 0 or "[" in self.text[start:end]:
            raise self.error("This label is never closed", "Add ']' after it.")
        self.at = end + 1
        self.peek()
        return " ".join(self.typed[start:end].split())

    def atom(self) -> DiceNode:
        start = self.at
        number = self.number()
        word = _WORD.match(self.text, start)
        if word and (word[0] in ROUNDINGS or word[0] in EXTREMES):
            return self.call(word[0])
        if self.text[self.at].lower() in self.letters:
            return self.dice(1 if number is None else number, start)
        if number is not None:
            return number
        if self.text[start] == "(":
            return Bracket(self.bracketed()[0])
        raise self.missing()

    def dice(self, number: int, start: int) -> DiceTerm:
        if number > MAX_DICE:
            raise self.error("That is too many dice", f"Roll at most {MAX_DICE:,}.", start)
        if self.text[self.at].lower() != self.letter.lower():
            self.shown[self.at] = self.letter
        self.at += 1
        die = self.die(start)._replace(letter=self.letter)
        term, throws = read_modifiers(self, DiceTerm(number, die))
        self.throws += number * throws
        if self.throws > MAX_THROWS:
            raise self.error(
                f"That is too many dice: over {MAX_THROWS:,} throws, with rerolls and explosions",
                "Roll fewer, or roll again on fewer faces.",
                start,
            )
        self.faces += len(term.die.faces)
        if self.faces > MAX_FACES:
            raise self.error(
                f"That is too many sides: over {MAX_FACES:,} in all the terms together",
                "Join terms of one kind, as in 2d100 for d100+d100.",
                start,
            )
        return term

    def die(self, start: int) -> Die:
        at = self.at
        sides = self.number()
        if sides is None:
            if self.text[at] in SPECIAL_DICE:
                self.at += 1
                return SPECIAL_DICE[self.text[at]]
            raise self.no_sides(start)
        if sides > MAX_SIDES:
            raise self.error("That is too many sides", f"A die has at most {MAX_SIDES:,}.", at)
        if sides == 0:
            raise self.error("A die cannot have 0 sides", "Give it at least one.", at)
        return _numbered(sides)

    def call(self, function: str) -> FunctionCall:
        start = self.at
        example = f"Write it as in {function}({'1, d4-1' if function in EXTREMES else 'd6/2'})."
        self.at += len(function)
        if self.peek() != "(":
            raise self.error(f"'{function}' needs brackets", example)
        outside, self.commas_separate = self.commas_separate, True
        arguments = self.bracketed(several=True)
        self.commas_separate = outside
        if (len(arguments) > 1) != (function in EXTREMES):
            wanted = "two or more values" if function in EXTREMES else "one value"
            raise self.error(f"'{function}' takes {wanted}", example, start)
        return FunctionCall(function, tuple(arguments))

    def bracketed(self, several: bool = False) -> list[DiceNode]:
        start = self.at
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.error("These brackets are nested too deeply", f"Nest at most {MAX_DEPTH}.")
        nodes: list[DiceNode] = []
        while not nodes or (several and self.text[self.at] == ","):
            self.at += 1
            nodes.append(self.sum())
        if self.at_end():
            raise self.error("This bracket is never closed", "Add ')'.", start)
        if self.text[self.at] != ")":
            raise self.stray()
        self.at += 1
        self.depth -= 1
        return nodes

    def no_sides(self, start: int) -> RulesError:
        """The error for a "d" with no sides after it, in the term that begins at `start`."""
        if start == self.at - 1 and _WORD.match(self.text, self.at):
            self.at = start
            return self.missing()
        before, after = self.typed[: self.at], self.typed[self.at :].lstrip()
        fixed = before + after if after[:1].isdigit() else f"{before}6{after}"
        advice = f"Put their number straight after the '{before[-1]}', as in {fixed}."
        return self.error("This die has no sides", advice)

    def missing(self) -> RulesError:
        """The error that says why there is no number or die where one must be."""
        before = self.typed[: self.at].strip()
        if word := _WORD.match(self.text, self.at):
            name = self.typed[self.at : word.end()]
            return self.error(
                f"'{name}' is an unknown name",
                "Put a number in its place. The only names are floor, ceil, round, min and max.",
            )
        if not self.at_end():
            return self.error(
                f"There should be a number or dice before {self.typed[self.at]!r}",
                "Write something like 2d6+3.",
            )
        if before:
            return self.error(f"There is nothing after '{before[-1]}'", "Add a number or dice.")
        return RulesError("There is nothing to roll. Type dice such as 2d6+3.", position=0)

    def stray(self) -> RulesError:
        """The error that says why what follows a whole value cannot follow it."""
        character, word = self.text[self.at], _WORD.match(self.text, self.at)
        if character in "<>=≤≥":
            return self.error("This comparison does not follow dice", USE_THE_ODDS)
        if character == ")":
            return self.error("This bracket was never opened", "Remove it, or add '(' before it.")
        if character in ".," and self.text[self.at + 1].isdigit():
            return self.error(
                "Dice and numbers must be whole numbers", "For a fraction, divide: 3d6/2."
            )
        if character in "0123456789(" or (
            word and word[0] in (*self.letters, "df", *ROUNDINGS, *EXTREMES)
        ):
            return self.error(
                "There is no operator between two values",
                "Add +, -, * or /, or remove a space that splits a die or a modifier.",
            )
        if word:
            return self.error(
                f"'{self.typed[self.at : word.end()]}' is not understood here",
                "Modifiers such as kh, dl, ro and ! follow dice, as in 2d20kh1+5. "
                "A note goes in square brackets, as in 2d6[fire].",
            )
        return self.error(f"{self.typed[self.at]!r} is not understood here", "Remove it.")
