"""Writes the list of phrases, and the guide's reference to the format, macros and phrases."""

import inspect
import json
import re
from collections.abc import Iterator
from pathlib import Path

from macros import MACRO_NAMES, GameMacros
from macros.collections import CollectionMacros
from rules_core.model import Json
from rulewright.format.schema import rules_schema
from rulewright.pages.templates import Expander
from rulewright.phrases import PHRASES_FILE

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "guide" / "reference.md"

_HEAD = """\
---
description: Every key of game.yml, every macro, and every phrase that you can replace.
---
<!-- Written by `make reference`. Edit the docstrings that it reads. -->

# Reference
"""
_PACKAGES = ("rules_core", "macros", "rulewright")
_SUFFIXES = (".py", ".html", ".js")
_PHRASE_CALL = re.compile(r"""phrase\(\s*(?:"([^"\n]+)"|'([^'\n]+)')""")
_TYPES = {"string": "text", "integer": "whole number", "boolean": "yes or no", "object": "mapping"}


def reference() -> str:
    schema = rules_schema()
    lines = [_HEAD, "## game.yml\n", *_model(schema)]
    for name, model in schema["$defs"].items():
        lines += [f"### {name}\n", *_model(model)]
    lines += ["## Macros\n", "A page calls one as `{{ calculator('check') }}`.\n", *_macros()]
    lines += ["\n## Phrases\n", "These are the keys that `words` can have.\n"]
    return "\n".join([*lines, "```text", *phrases_in_source(), "```\n"])


def phrases_in_source() -> list[str]:
    """Each literal that the product gives to `phrase`, once and in alphabetical order."""
    files = (file for package in _PACKAGES for file in (ROOT / package).rglob("*"))
    texts = (file.read_text(encoding="utf-8") for file in files if file.suffix in _SUFFIXES)
    phrases = {double or single for text in texts for double, single in _PHRASE_CALL.findall(text)}
    return sorted(phrases, key=lambda phrase: (phrase.casefold(), phrase))


def _model(model: Json) -> Iterator[str]:
    yield f"{_one_line(model['description'])}\n\n| Key | Meaning |\n|---|---|"
    for key, field in model["properties"].items():
        default = field.get("default")
        facts = [_kind(field)] + (["required"] if key in model.get("required", []) else [])
        if default not in (None, "", [], {}):
            written = default if isinstance(default, str) else json.dumps(default)
            facts.append(f"default `{written.removesuffix('.0')}`")
        yield f"| `{key}` | {_one_line(field['description'])} *({'; '.join(facts)})* |"
    yield ""


def _kind(schema: Json) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in schema:
        first, second, *_ = schema["anyOf"]
        both = [first.get("type"), second.get("type")] == ["integer", "string"]
        return "number or text" if both else _kind(first)
    if "enum" in schema or "const" in schema:
        return ", ".join(
            f"`{str(each).lower()}`"
            for each in dict.fromkeys(schema.get("enum") or [schema["const"]])
        )
    if schema.get("type") == "array":
        return f"list of {_kind(schema['items'])}" if "items" in schema else "list"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"mapping to {_kind(values)}"
    kind = schema.get("type", "any value")
    first = kind if isinstance(kind, str) else kind[0]
    return _TYPES.get(first, first)


def _macros() -> Iterator[str]:
    yield "| Macro | Gives |\n|---|---|"
    of_the_game = [getattr(GameMacros, name) for name in MACRO_NAMES]
    for macro in [*of_the_game, CollectionMacros.collection, Expander.listing]:
        _, *parameters = inspect.signature(macro).parameters.values()
        written = ", ".join(str(each.replace(annotation=each.empty)) for each in parameters)
        yield f"| `{macro.__name__}({written})` | {_one_line(macro.__doc__ or '')} |"


def _one_line(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


if __name__ == "__main__":
    PHRASES_FILE.write_text("\n".join([*phrases_in_source(), ""]), encoding="utf-8", newline="\n")
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
