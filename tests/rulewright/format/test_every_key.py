"""Every key that the format accepts has an effect, or is reported.

The keys come from the models. Each is set, in turn, in each place of a game where its model stands.
That must change something that a reader gets, or else be reported. So a new key fails here until it
has a sample value and does something with it.
"""

import copy
import json
import re
import shutil
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest
import yaml

from rules_core.browser import Tab
from rules_core.calculators.across import numeric_inputs
from rules_core.dice import faces
from rules_core.model import key_of
from rules_core.rules import Rule
from rulewright.format.validators import title_of, validate_rules, written_attributes
from rulewright.memory import Memory
from rulewright.pages import publish
from rulewright.printing.editions import editions
from rulewright.printing.jobs import job_for
from rulewright.problems import Place, Problems
from rulewright.project import Project
from rulewright.reading.game import read_game
from rulewright.site.assemble import Assembler

GAME = Path(__file__).parents[2] / "cases/every-key"
WRITTEN = yaml.safe_load((GAME / "game.yml").read_text(encoding="utf-8"))

NEVER = "two == 3"
SAYING = [{"then": "Other words"}]
SAMPLES = {
    # Words
    **dict.fromkeys(["title", "label", "summary", "text", "hint", "group", "name"], "Other words"),
    **dict.fromkeys(["entry", "heading", "ask"], "Other words"),
    **{"then": "d3", "aliases": ["round"], "url": "https://example.org/", "language": "fr"},
    **{"words": {"Roll": "Throw"}, "tone": "good", "say": SAYING, "outcome": SAYING},
    # Yes and no
    **dict.fromkeys(["folded", "optional", "quiet", "repeats", "ink_saving", "mirrored"], True),
    **dict.fromkeys(["stacks", "mentions", "gathered"], False),
    # Numbers and formulas
    **{"min": -7, "max": 7, "across": [0, 3], "suggest": "4", "value": "7", "at": "2", "to": "7"},
    **{"if": NEVER, "where": NEVER, "any": NEVER, "else": "9", "add": 7, "times": 7, "bleed": 3},
    **{"sum": [{"value": "7"}], "product": [{"value": "7"}], "roll": "d1 + 6", "pool": "1d1"},
    # Names of other things in the game
    **{
        "notes": ["rain"],
        "ruling": "ties",
        "replaces": ["blind"],
        "for": ["dizzy"],
        "of": "others",
    },
    **{"unless": "lens", "effects": "aim", "table": "sky", "column": "Wind", "use": "bare"},
    **{"with": {"rank": "7"}, "prefix": "x_", "each": "no_rows", "like": "bare.rank"},
    **{"sheet": "number + 1", "pick": ["shown"], "status": "plain", "stages": ["head"]},
    **{"pools": {"number": "two"}, "condition": "blind", "who": "all", "calculator": "plain"},
    **{"results": ["total"], "odds": ["total"], "result": ["total"], "show": ["sky"]},
    **{"input": "other", "values": [4, 6], "switches": {"harsh": True}, "dice": [2]},
    **{"expect": {"total": 99}, "set": "fraction", "remove": "list", "forbid": True},
    # Files
    **{"logo": "art.svg", "cover": "art.svg", "include": ["more.yml"], "pages": ["b.md"]},
    **{"headings": ["font.ttf"], "fallback": ["font.ttf"], "from": ["more.csv"]},
    **{"template": "_entry.md", "lists": ["kind"], "hide": ["note"], "filters": ["kind"]},
    **{"labels": {"note": "Remark"}},
    # The rest
    **{"accent": "#123456", "paper": "A5", "pdfs": ["reference"], "cards": ["terms"], "format": 2},
    **{
        "dice_letter": "w",
        "direction": "rtl",
        "joined_dice": "highest",
        "options": ["up", "down"],
        "fields": {"rank": {}},
    },
    **{"bands": {"only": "Only"}, "changes": [], "lookup": {"rows": "x_rank"}, "reference": []},
}
# For a key that means one thing in one model and another in the next.
SAMPLES_BY_MODEL = {
    "Calculator": {"inputs": {"rank": {"default": 7}}, "steps": {"total": "7"}},
    "Change": {"add": "list", "each": "conditions", "with": {"number": "7"}},
    "Collection": {"id": "code", "name": "code", "text": ["note"], "columns": ["kind"]},
    "Condition": {"effects": []},
    "Effect": {"to": "luck", "if": "harsh"},
    "Example": {"inputs": {"rank": 7}},
    "Fonts": {"text": ["font.ttf"]},
    "Rules": {"id": "other"},
    "Input": {"type": "fraction"},
    "Lookup": {"rows": "other", "columns": "other", "inputs": {"other": 0}},
    "Quantity": {"type": "multiplier"},
    "Sheet": {"summary": ["shown"]},
    "Step": {"ask": {"best": "lowest"}},
    "Term": {"effects": "luck"},
    "Switch": {"id": "strict", "default": True},
    "Table": {"roll": "d3", "columns": ["d2", "Heaven", "Wind"], "rows": [["1-2", "Fog", "Gust"]]},
}
SAMPLES_BY_MODEL["Detail"] = SAMPLES_BY_MODEL["Input"]
DEFAULTS = {"flag": True, "choice": "high", "text": "Words", "conditions": ["dizzy"]}
DEFAULTS["list"] = [{}, {}]

# Another value for one of these, with nothing else changed, can only be a mistake.
CHANGED_ONLY_TO_BE_REFUSED = {
    "Effect": {"forbid"},
    "Example": {"calculator", "expect"},
    "Rules": {"format"},
    "Quantity": {"type"},
    "Switch": {"id"},
    "Table": {"roll"},
}


def keys_of(kind):
    return {key_of(name) for name in written_attributes(kind)}


def values_of(model):
    return {key_of(name): getattr(model, name) for name in written_attributes(type(model))}


def instances(value, keys=()):
    """Each model within `value`, with the keys that lead to it."""
    if isinstance(value, Rule):
        yield keys, value
        for key, item in values_of(value).items():
            yield from instances(item, (*keys, key))
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from instances(item, (*keys, key))


PLACES = list(instances(validate_rules(copy.deepcopy(WRITTEN), {"two": 2})))
MODELS = sorted({type(model) for _, model in PLACES}, key=title_of)


def holds_models(model, key):
    return any(instances(values_of(model)[key]))


def sample(model, key):
    if key == "default" and hasattr(model, "type"):
        return DEFAULTS.get(model.type, 5)
    if key == "numbers":
        return {"two": 3}
    return (SAMPLES | SAMPLES_BY_MODEL.get(title_of(type(model)), {}))[key]


def accepted(fields):
    return [(each.accepts(), accepted(getattr(each, "columns", {}))) for each in fields.values()]


def play(game):
    """All that the rules say to a player who tries the sheet, each calculator and each action."""
    tab, party = Tab(), None
    tab.load("rules", json.dumps(game.spec))

    def ask(ask, **request):
        nonlocal party
        request = {"ask": ask, "rules": "rules", "party": party, "inputs": {}} | request
        reply = json.loads(tab.answer(json.dumps(request)))
        party = reply.get("party", party)
        return reply

    id = ask("edit", edit="add", name="Ash")["chosen"]
    said = [accepted(game.sheet.inputs), ask("party")]
    said += [ask("edit", id=id, edit="add entry", path=path) for path in ("list", "spare")]
    said += [ask("edit", id=id, edit="set", path="number", value=2), ask("party")]
    said += [ask("edit", id=id, edit="put on", condition=each) for each in ["blind", "dizzy"] * 2]
    said += [ask("party"), ask("edit", id=id, edit="take off", condition="dizzy")]
    for name in game.spec["calculators"]:
        calculator = game.calculator(name)
        said += [accepted(calculator.inputs), repr(game.run(name).results)]
        said.append(ask("calculate", calculator=name, roll=True))
        if "lens" in calculator.inputs:
            said.append(ask("calculate", calculator=name, roll=True, inputs={"lens": False}))
        for field in numeric_inputs(calculator):
            said.append(ask("calculate", calculator=name, across=field.name))
    said += [ask("act", action=name, who=[id], roll=True) for name in game.spec["actions"]]
    return json.dumps([*said, ask("party")]).replace(id, "id")


def outputs(folder, problems):
    """What a reader gets, the quickest to make first. Not rules.json, which echoes every key."""
    with problems.at(Place(folder)):
        source = read_game(folder, problems, thorough=True)
    yield problems.fatal(strict=True) or play(source.game)
    publication = publish(Project(folder, folder), problems)
    site = Assembler(publication, [], {}, "/", problems, Memory()).site()
    shown = [path for path in site.files if path.endswith((".html", "entries.json", "search.json"))]
    yield re.sub(r"rw-stamp\.[\w.-]+", "", repr([site.read(path) for path in shown]))
    [volume] = publication.games
    wanted = editions(volume, source)
    yield repr([job_for(each, publication, volume, source, problems) for each in wanted])


class SameEveryTime(Random):
    def __init__(self, seed):
        super().__init__(1)


def test_the_game_holds_every_model():
    def every(model):
        return {model} | {each for inner in model.__subclasses__() for each in every(inner)}

    assert set(MODELS) == every(Rule) - {Rule}


def variants(kind):
    """The game with one key of `kind` changed, for each key in each place."""
    for keys, model in PLACES:
        if type(model) is not kind:
            continue
        values = json.loads(json.dumps(values_of(model), default=Rule.to_json))
        for key in values:
            if not holds_models(model, key) and sample(model, key) != values[key]:
                data = copy.deepcopy(WRITTEN)
                reduce(getitem, keys, data)[key] = sample(model, key)
                yield (*keys, key), data


@pytest.mark.parametrize("kind", MODELS, ids=title_of)
def test_every_key_has_an_effect_or_is_reported(kind, tmp_path, monkeypatch):
    monkeypatch.setattr(faces, "Random", SameEveryTime)
    folder, problems = shutil.copytree(GAME, tmp_path / "game"), Problems()
    usual = list(outputs(folder, problems))
    assert list(problems) == []
    swallowed, effective = [], set()
    for keys, data in variants(kind):
        (folder / "game.yml").write_text(json.dumps(data), encoding="utf-8")
        problems = Problems()
        differs = any(a != b for a, b in zip(outputs(folder, problems), usual, strict=True))
        if problems.fatal(strict=True):
            continue
        if differs:
            effective.add(keys[-1])
        else:
            swallowed.append(".".join(map(str, keys)))
    assert swallowed == []

    # A sample that is refused everywhere would prove nothing, so each key must also work somewhere.
    # A key that holds other models works through their keys, and an inherited one in its parent.
    own = keys_of(kind) - keys_of(kind.__base__)
    models = [model for _, model in PLACES if type(model) is kind]
    unproved = {key for key in own - effective if not any(holds_models(m, key) for m in models)}
    assert unproved == CHANGED_ONLY_TO_BE_REFUSED.get(title_of(kind), set())
