"""A Python-Markdown extension for attribute lists, such as `## Hit {#hit}`.

The stock one takes anything in braces for attributes, and so drops the end of `## Roll {a, b}`.
"""

import re

from markdown import Extension, Markdown
from markdown.extensions.attr_list import AttrListTreeprocessor
from markdown.preprocessors import Preprocessor

# Nothing here can run a script.
_NAMES = r"align|class|height|id|loading|rel|style|target|title|width|data-[\w-]++"
# The letters of a name may have combining marks, which \w leaves out.
_NAME = r"(?:[\w-]|[^\x00-\x7f\s])++"
_ONE = rf"""[#.]{_NAME}|(?:{_NAMES})=(?:"[^"]*"|'[^']*'|[^\s"'{{}}]++)|data-[\w-]++"""
_LIST = rf"\{{:? *+((?:(?:{_ONE}) *+)++)\}}"

ATTRIBUTE_LIST = re.compile(_LIST)
_UNDER_HEADING = re.compile(rf"^(#{{1,6}} .*)\n({_LIST}) *$", re.MULTILINE)
_ON_NOTHING = re.compile(rf"(</\w+>\n|\n\n) *{_LIST} *$", re.MULTILINE)
JEKYLL_CONTENTS = re.compile(r"^(?:[-*]|1\.) .*\n\{: ?toc ?\} *$", re.MULTILINE)


class AttributeLists(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Jekyll(md), "jekyll", 22)  # After fences, before HTML.
        md.treeprocessors.register(_Strict(md), "attr_list", 8)


class _Strict(AttrListTreeprocessor):
    HEADER_RE = re.compile(rf" +{_LIST} *$")  # type: ignore[misc]
    BLOCK_RE = re.compile(rf"\n *{_LIST} *$")  # type: ignore[misc]
    INLINE_RE = re.compile(f"^{_LIST}")  # type: ignore[misc]


class _Jekyll(Preprocessor):
    """Jekyll puts a heading's list on the next line, and has its own way to ask for contents."""

    def run(self, lines: list[str]) -> list[str]:
        text = _UNDER_HEADING.sub(r"\1 \2", "\n".join(lines))
        return JEKYLL_CONTENTS.sub("\n[TOC]\n", _ON_NOTHING.sub(r"\1", text)).split("\n")
