"""What a reader should see of a page's Markdown, worked out without the parser.

It takes out only the markup that is spelt with letters or digits, such as a link's address. Taking
out too much hides a loss, and taking out too little raises a false alarm.
"""

import html
import re
from collections.abc import Iterable

from macros.as_typed import DEFINITION, with_labels_escaped
from rulewright.markers import BLOCK_END, BLOCK_START
from rulewright.pages.attribute_lists import ATTRIBUTE_LIST, JEKYLL_CONTENTS
from rulewright.pages.html_tags import find_tags

_TITLE = r"""(?:\s++(?:"[^\n]*?"|'[^\n]*?'|\([^()\n]*+\)))"""
_MARKUP = re.compile(
    rf"""
      \]\( (?:[^()\[]++|\([^()]*+\)|\[(?![^\]]*+\]\())*+ \)   # A link's address and title.
    | \]\s?\[ [^\[\]]*+ \] (?!\()               # The label of a link's definition.
    | \[\^ [^\[\]]++ \]                         # A footnote's label.
    | {BLOCK_START} \d++ {BLOCK_END}            # A macro's HTML.
    | <(?:mailto:|!DOCTYPE|\?xml) [^<>]*+ > | <!--(?s:.*?)(?:-->|\Z)
    | \[TOC\] | ///Footnotes\ Go\ Here///
    | \[![^\[\]\n]*+\]                          # The kind of a callout.
    | \^[\w-]++\ *+$                            # A block's id.
    """,
    re.VERBOSE | re.MULTILINE,
)
# What a line may start with, inside any quotes and lists.
_LINE_MARKUP = re.compile(
    r"""
    ^ (?P<within> (?:[ \t>]++|[-+*:]\ |(?:[2-9]|\d\d)\d*+[.)]\ )*+ )
    (?=[01`~!?\[])
    (?:0*+[01][.)](?:\ ++|$))*+          # A list's 1, which may be shown as another number.
    (?: (?:`{3,}+|~{3}) [^`\n]*+ `*+ $   # A fence's language and options.
      | (?:!!!|\?\?\?\+?) [^"\n]*+       # The kind of a box.
      | \[[xX]\] )?
    """,
    re.VERBOSE | re.MULTILINE,
)
_DEFINITION_WITH_TITLE = re.compile(rf"{DEFINITION.pattern}{_TITLE}?", re.MULTILINE)
# The words of an extension's own syntax, where an author has turned it on.
_OF_EXTENSIONS = {
    "abbr": r"^\*\[.*",
    "extra": r"^\*\[.*",
    "meta": r"\A(?:[\w-]++:.*\n(?: {4}.*\n)*+)++",
    "toc": r"\[[A-Z]++\]",
    "pymdownx.blocks": r"^ *+/{3}.*(?:\n {4}.*)*+",
    "pymdownx.critic": r"\{[-~>]{2}[^{}]*+\}",
    "pymdownx.emoji": r":[\w+-]++:",
    "pymdownx.extra": r"^\*\[.*",
    "pymdownx.fancylists": r"^ *+(?:\w{1,9}[.)] |/{3}.*)",
    "pymdownx.inlinehilite": r"`(?:#!|:::)\S++",
    "pymdownx.keys": r"\+\+\S+?\+\+",
    "pymdownx.magiclink": r"\w++://\S++|@\S++",
    "pymdownx.progressbar": r"\[=[^\[\]]*+\]",
    "pymdownx.smartsymbols": r"\((?:c|r|tm)\)|c/o",
    "pymdownx.snippets": r"^ *+;?-+8<-+ *+\n(?s:.*?)-8<-|-8<-.*",
}


def written_words(markdown: str, extensions: Iterable[str] = ()) -> str:
    """The words of `markdown` that should be shown, each on the line where it was.

    `extensions` are the names of those that the project lists.
    """
    text = _without_tags(markdown)
    if "]:" in text:
        text = _DEFINITION_WITH_TITLE.sub(_blank, with_labels_escaped(text))
    if "{" in text:
        text = ATTRIBUTE_LIST.sub(_blank, JEKYLL_CONTENTS.sub(_blank, text))
    for listed in extensions:
        name = ".".join(listed.removeprefix("markdown.extensions.").split(".")[:2])
        if name in _OF_EXTENSIONS:
            text = re.sub(_OF_EXTENSIONS[name], _blank, text, flags=re.MULTILINE)
    text = _LINE_MARKUP.sub(r"\g<within>", _MARKUP.sub(_blank, text))
    return html.unescape(text.replace("&#10;", " "))


def _without_tags(markdown: str) -> str:
    pieces, done = [], 0
    for tag in find_tags(markdown):
        if tag.is_html:
            pieces += [markdown[done : tag.start], " ", "\n" * tag.attributes.count("\n")]
            done = tag.end
    return "".join([*pieces, markdown[done:]])


def _blank(found: re.Match[str]) -> str:
    return " " + "\n" * found[0].count("\n")
