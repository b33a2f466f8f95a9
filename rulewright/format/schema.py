"""The format as a JSON Schema, which gives an author's editor completion and help."""

import ast
import inspect
import json
from collections.abc import Iterator
from itertools import pairwise

from rules_core.model import Json, key_of
from rules_core.rules import Rule, Rules
from rulewright.format.validators import rules_adapter, title_of

SCHEMA_FILE = "game.schema.json"


def rules_schema() -> Json:
    """The schema of game.yml, with each attribute's docstring as the description of its key."""
    schema = rules_adapter().json_schema()
    described = {title_of(Rules): schema, **schema["$defs"]}
    for rule in _subclasses(Rule):
        part, docstrings = described[title_of(rule)], _attribute_docstrings(rule)
        for key, property in part["properties"].items():
            property["description"] = docstrings[key]
        if rule.shorthand:
            part["type"] = ["object", "string", "number", "boolean"]
    return schema


def schema_text() -> str:
    """The contents of the schema's file."""
    schema = rules_schema()
    # An included file has no title, and takes the same schema.
    del schema["required"]
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | schema, indent=2) + "\n"


def _subclasses(rule: type[Rule]) -> Iterator[type[Rule]]:
    for each in rule.__subclasses__():
        yield each
        yield from _subclasses(each)


def _attribute_docstrings(rule: type[Rule]) -> dict[str, str]:
    """The string under each attribute, by key. Python discards these, so they are read as text."""
    docstrings = {}
    for base in reversed(rule.__mro__[: rule.__mro__.index(Rule)]):
        [declaration] = ast.parse(inspect.getsource(base)).body
        for pair in pairwise(ast.iter_child_nodes(declaration)):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    docstrings[key_of(name)] = text
    return docstrings
