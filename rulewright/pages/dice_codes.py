"""Makes a button of each `dice: 2d6` code, as Obsidian's Dice Roller plugin does."""

import re

from lxml.etree import XPath
from lxml.html import HtmlElement

from rules_core import RulesError
from rules_core.dice import highest_of, parse
from rules_core.rules import Rules
from rulewright.pages.prose import NOT_PROSE, WIKI_LINK

_CODES = XPath(".//code[starts-with(., 'dice') and not(*) and not(ancestor::pre)]")
# After a bar come the plugin's flags, which say how it shows a roll.
_CODE = re.compile(
    r"dice(?:[+-]|-mod)?:(?P<roll>(?:\[\[[^\[\]]*+\]\]|[^|])++)(?P<flags>\|.*)?", re.DOTALL
)
_OWN_WORDS = re.compile(r"\| *text\(([^()]+)\)")


def mark_dice_codes(body: HtmlElement, rules: Rules | None) -> None:
    """A roll on a note's table becomes a `[[link]]` to it. Any other code is left as it is."""
    joins_as_highest = rules is not None and rules.joined_dice == "highest"
    for code in _CODES(body):
        if not (found := _CODE.fullmatch(code.text or "")):
            continue
        roll = found["roll"].strip()
        if table := WIKI_LINK.fullmatch(roll):
            name = re.sub(r"#?\^", "#^", table["name"])
            code.text = f"[[{name}]]"
            code.drop_tag()
        elif _is_notation(roll):
            words = _OWN_WORDS.search(found["flags"] or "")
            code.text = words[1] if words else roll
            if not NOT_PROSE.isdisjoint(each.tag for each in code.iterancestors()):
                code.drop_tag()  # A button can't be inside a link, or another button.
                continue
            code.tag = "button"
            code.attrib.update({"class": "rw-dice", "type": "button", "data-is": "dice"})
            if (meant := highest_of(roll) if joins_as_highest else roll) != code.text:
                code.set("data-means", meant)


def _is_notation(text: str) -> bool:
    try:
        parse(text)
    except RulesError:
        return False
    return True
