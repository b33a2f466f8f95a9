import json

import lxml.html
import pytest

from rules_core.browser import Tab


class Table:
    """Plays a game through the requests that its pages make."""

    def __init__(self, game):
        self.tab = Tab()
        self.tab.load("rules", json.dumps(game.spec))
        self.party = None
        self.switches = {}

    def ask(self, ask, **request):
        request = {"inputs": {}, "party": self.party, "switches": self.switches} | request
        reply = json.loads(self.tab.answer(json.dumps({"ask": ask, "rules": "rules", **request})))
        self.party = reply.get("party", self.party)
        return reply

    def edit(self, edit, **request):
        reply = self.ask("edit", edit=edit, **request)
        assert "error" not in reply
        return reply

    def retrace(self, direction, step):
        """Undoes or redoes the change that `step`, an earlier reply, made."""
        return self.ask("edit", edit=direction, change=step["change"], done=step["done"])

    def characters(self):
        return json.loads(self.party)["characters"] if self.party else []

    def add(self, name, *conditions, **fields):
        id = self.edit("add", name=name)["chosen"]
        for condition in conditions:
            self.edit("put on", id=id, condition=condition)
        for path, value in fields.items():
            self.edit("set", id=id, path=path.replace("__", "."), value=value)
        return id

    def act(self, action, *who, dice=None, picks=None, **inputs):
        return self.ask(
            "act", action=action, who=who, inputs=inputs, picks=picks or {}, dice=dice, roll=True
        )

    def action_form(self, action, *who, picks=None, **inputs):
        return self.ask("act", action=action, who=who, inputs=inputs, picks=picks or {})

    def fields(self, id):
        return next(each["fields"] for each in self.characters() if each["id"] == id)

    def conditions(self, id):
        return [condition["id"] for condition in self.fields(id)["conditions"]]


@pytest.fixture
def text_of():
    """The words in a reply's HTML, with one space between them."""

    def words(html):
        return " ".join(" ".join(lxml.html.fromstring(f"<div>{html}</div>").itertext()).split())

    return words


@pytest.fixture
def table(tharsis):
    return Table(tharsis)


@pytest.fixture
def make_table(make_game):
    return lambda text: Table(make_game(text))


@pytest.fixture
def hero_table(games):
    return Table(games["one-hero"])
