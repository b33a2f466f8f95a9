"""What the writing of every page needs."""

from typing import NamedTuple

from rulewright.memory import Memory
from rulewright.pages.dialect import Dialect
from rulewright.privacy import Privacy
from rulewright.problems import Problems


class PageTools(NamedTuple):
    dialect: Dialect
    privacy: Privacy
    problems: Problems
    memory: Memory

    def to_html(self, markdown: str) -> str:
        return self.dialect.convert(markdown, self.privacy).html
