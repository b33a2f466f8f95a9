"""Replaces each `![[Page]]` or `![[Page#Heading]]` with a copy of what it names.

The copy is taken from the finished page, whose links already lead from the site's root and which
holds nothing private. Sizes are added up before anything is copied, so a refusal is quick.
"""

from functools import partial

from lxml.html import HtmlElement

from rules_core import RulesError
from rulewright.memory import Memory
from rulewright.pages.embed_filling import EmbedPlan, with_embeds
from rulewright.pages.excerpts import EMBEDS, Excerpts
from rulewright.pages.markdown import parent_of
from rulewright.pages.page import SITE, Page
from rulewright.pages.volume import Volume
from rulewright.problems import Problem, Problems

MAX_NESTED_EMBEDS = 10
# In characters of HTML.
MAX_EMBEDDED_IN_A_PAGE = 2_000_000
MAX_EMBEDDED_IN_A_VOLUME = 20_000_000

# A link anywhere else, as in a heading or in bold words, has no room for blocks and stays a link.
_HOLDS_BLOCKS = {"p", "div", "li", "dd", "td", "blockquote", "details", "section", "aside"}


class Embedder:
    """Fills in the embeds of one volume. Its pages must be finished but for that."""

    def __init__(self, volume: Volume, problems: Problems, memory: Memory):
        self._volume = volume
        self._problems = problems
        self._memory = memory
        self._pages = {page.path: (page, page.body) for page in volume.pages}
        self._plans: dict[str, EmbedPlan] = {}
        self._excerpts: dict[str, Excerpts] = {}
        self._total = 0

    def body_of(self, page: Page) -> HtmlElement:
        """A new body for `page`. An embed that is refused is reported, and stays a link."""
        body, size = self._pages[page.path][1], 0
        plans: list[EmbedPlan | None] = []
        for link in EMBEDS(body):
            try:
                plan = self._plan(link, page, [page.path])
                size += plan.size if plan else 0
                _require_room(size, self._total + size)
            except RulesError as refusal:
                self._report(refusal, link, page, warning=False)
                return body
            plans.append(plan)
        self._total += size
        return self._memory.recall(
            ("embedded", page.path), (body, plans), partial(with_embeds, body, plans, page.path)
        )

    def _plan(self, link: HtmlElement, page: Page, within: list[str]) -> EmbedPlan | None:
        """What replaces a link on `page`. `within` holds the addresses that are being embedded."""
        address = link.attrib["href"].removeprefix(SITE)
        path, _, anchor = address.partition("#")
        if str(parent_of(link).tag) not in _HOLDS_BLOCKS or not path.endswith("/"):
            return None
        if path not in self._pages:
            self._report(
                "Only a page of the same game can be embedded, so this is a link.", link, page
            )
            return None
        if address in within:
            circle = [*within[within.index(address) :], address]
            names = " → ".join(map(self._name_of, circle))
            self._report(
                f"These embeds go in a circle, so this one is a link: {names}.", link, page
            )
            return None
        known = self._plans.get(address)
        if len(within) + (known.depth if known else 0) > MAX_NESTED_EMBEDS:
            raise RulesError(f"Embeds are nested over {MAX_NESTED_EMBEDS} deep here.")
        if known:
            return known
        source, body = self._pages[path]
        if path not in self._excerpts:
            self._excerpts[path] = Excerpts(body, path)
        if not self._excerpts[path].has(anchor):
            return None
        cut = partial(self._excerpts[path].at, anchor)
        excerpt = self._memory.recall(("excerpt", address), body, cut)
        inner = [self._plan(each, source, [*within, address]) for each in EMBEDS(excerpt.element)]
        size = excerpt.size + sum(plan.size for plan in inner if plan)
        depth = max((plan.depth + 1 for plan in inner if plan), default=0)
        self._plans[address] = EmbedPlan(excerpt, inner, size, depth)
        return self._plans[address]

    def _name_of(self, address: str) -> str:
        path, mark, anchor = address.partition("#")
        return self._pages[path][0].title + mark + anchor

    def _report(
        self, cause: str | RulesError, link: HtmlElement, page: Page, *, warning: bool = True
    ) -> None:
        place = self._volume.places_of_link(page, link.attrib["data-embed"])[0]
        self._problems.add(Problem(place, cause, warning))


def _require_room(in_page: int, in_volume: int) -> None:
    for size, limit, whole in [
        (in_page, MAX_EMBEDDED_IN_A_PAGE, "page"),
        (in_volume, MAX_EMBEDDED_IN_A_VOLUME, "game"),
    ]:
        if size > limit:
            raise RulesError(
                f"Embeds would add over {limit:,} characters to this {whole}. "
                "Make some of them links, by taking away the !."
            )
