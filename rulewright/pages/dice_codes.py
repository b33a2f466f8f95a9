"""Makes a button of each `dice: 2d6` code, as Obsidian's Dice Roller plugin does."""

import re

from lxml.etree import XPath
from lxml.html import HtmlElement

from rules_core import Game
from rules_core.dice import highest_of, is_notation
from rulewright.pages.prose import NOT_PROSE, WIKI_LINK

_CODES = XPath("descendant::code[starts-with(., 'dice') and not(*) and not(ancestor::pre)]")
# After a bar come the plugin's flags, which say how it shows a roll.
_CODE = re.compile(
    r"dice(?:[+-]|-mod)?:(?P<roll>(?:\[\[[^\[\]]*+\]\]|[^|])++)(?P<flags>\|.*)?", re.DOTALL
)
_LATIN_LETTER = re.compile("[A-Za-z]")
_OWN_WORDS = re.compile(r"\| *text\(([^()]+)\)")


def mark_dice_codes(body: HtmlElement, game: Game | None) -> None:
    """A roll on a note's table becomes a `[[link]]` to it. Any other code is left as it is."""
    joins_as_highest = game is not None and game.rules.joined_dice == "highest"
    letters = game.dice_letters if game else "d"
    for code in _CODES(body):
        if not (found := _CODE.fullmatch(code.text or "")):
            continue
        roll = found["roll"].strip()
        if table := WIKI_LINK.fullmatch(roll):
            name = re.sub(r"#?\^", "#^", table["name"])
            code.text = f"[[{name}]]"
            code.drop_tag()
        elif is_notation(roll, letters):
            words = _OWN_WORDS.search(found["flags"] or "")
            code.text = words[1] if words else roll
            # Only the code's own box parts `dice: 4d6`damage, and paper has none.
            if _LATIN_LETTER.match(code.tail or ""):
                code.tail = f" {code.tail}"
            if not NOT_PROSE.isdisjoint(each.tag for each in code.iterancestors()):
                code.drop_tag()  # A button can't be inside a link, or another button.
                continue
            code.tag = "button"
            code.attrib.update({"class": "rw-dice", "type": "button", "data-is": "dice"})
            if (meant := highest_of(roll, letters) if joins_as_highest else roll) != code.text:
                code.set("data-means", meant)
