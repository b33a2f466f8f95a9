"""`rulewright calc`."""

import json
from argparse import Namespace
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from rules_core import Game, RulesError, TooMuchWorkError
from rules_core.calculators.odds import Chances
from rules_core.display.answer import answer_in_words
from rules_core.errors import UnknownNameError
from rules_core.values import percent, plain
from rulewright.cli.dice import faces, roll_as_json
from rulewright.cli.game_cache import cached_game
from rulewright.privacy import is_set_aside
from rulewright.project import GAME_FILE
from rulewright.reading.game_privacy import privacy_around
from rulewright.walking import walk

# Rarer results are left to --json, as exploding dice have hundreds.
RARE = Fraction(1, 2000)


def calc(options: Namespace) -> None:
    game = cached_game(_folder_of(options.game))
    calculator = game.calculator(options.calculator)
    inputs, switches = _read_pairs(options.inputs, game, options.calculator)
    answer = game.run(
        calculator.id, inputs, dice=faces(options), seed=options.seed, switches=switches
    )
    odds: dict[str, Chances] = {}
    with suppress(TooMuchWorkError):
        odds = game.odds(calculator.id, inputs, switches=switches)
    if options.json:
        reply = {
            "results": plain(answer.results),
            "outcome": answer.outcome,
            "working": answer.working,
            "rolls": [roll_as_json(throw.roll) for throw in answer.throws],
            "odds": {name: plain(list(chances.items())) for name, chances in odds.items()},
        }
        print(json.dumps(reply))
        return
    for label, roll in answer.throws:
        print(" ".join(filter(None, [label, f"{roll.expression.text}: {roll.working}"])))
    print(*answer.working, answer_in_words(calculator, answer), sep="\n")
    if answer.throws and not odds:
        print("There are too many possible rolls here to work out exact odds.")
    for name in calculator.rule.odds if answer.throws and odds else ():
        chances = (
            f"{calculator.show(name, value)} {percent(chance)}"
            for value, chance in odds[name].items()
            if chance >= RARE
        )
        print(f"Odds, {calculator.label(name)}: {', '.join(chances)}")


def _folder_of(game: str) -> Path:
    if Path(game, GAME_FILE).is_file():
        return Path(game)
    docs = Path("docs") if Path("docs").is_dir() else Path()
    folders = {
        file.parent.resolve().name: file.parent
        for file in walk(docs)
        if file.name == GAME_FILE and _is_published(file, docs)
    }
    if game not in folders:
        raise UnknownNameError("game here", game, folders)
    return folders[game]


def _is_published(file: Path, docs: Path) -> bool:
    is_private = privacy_around(file.parent).reason(file)
    return not is_private and not is_set_aside(file.relative_to(docs))


def _read_pairs(
    pairs: list[str], game: Game, calculator: str
) -> tuple[dict[str, object], dict[str, object]]:
    """The inputs and the switches that `name=value` arguments give."""
    inputs: dict[str, object] = {}
    switches: dict[str, object] = {}
    fields = game.calculator(calculator).inputs
    for pair in pairs:
        name, equals, typed = pair.partition("=")
        if not equals:
            raise RulesError(f"Write '{pair}' as name=value. The inputs are: {', '.join(fields)}.")
        chosen = switches if name in game.switches else inputs
        if name in chosen:
            raise RulesError(f"'{name}' is given twice. Put commas between several conditions.")
        chosen[name] = fields[name].from_command_line(typed) if name in fields else typed
    return inputs, switches
