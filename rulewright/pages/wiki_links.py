"""Makes a link of each `[[name]]` in a page's prose."""

from lxml.etree import XPath
from lxml.html import HtmlElement

from rules_core.errors import UnknownNameError
from rulewright.pages.markdown import new_element
from rulewright.pages.page import Page
from rulewright.pages.prose import LINK_BY_ID, NOT_PROSE, untypeset
from rulewright.pages.volume import Volume
from rulewright.problems import Problems
from rulewright.reading.game import RULE_SECTIONS

_WITH_BRACKETS = XPath(".//text()[contains(., '[[')]")
_LISTED_WITH_ID = XPath(".//ul[@data-screen-only]/li/a[contains(., '[[')]")

# The name that each `[[id]]` of a page shows.
type Shown = dict[str, str | None]


class WikiLinks:
    """Marks the pages of one volume, whose `entries` must all be known."""

    def __init__(self, volume: Volume, problems: Problems):
        self._volume = volume
        self._problems = problems
        self._shown: Shown = {}

    def still_hold(self, shown: Shown) -> bool:
        """Whether each of a page's links would show the same now."""
        return all(self._name_of(typed) == name for typed, name in shown.items())

    def mark(self, page: Page) -> Shown:
        """Change the page's body, title and description. Each new link is to `rule:name`."""
        self._shown = {}
        for text in _WITH_BRACKETS(page.body):
            owner = text.getparent()
            around = [*([] if text.is_tail else [owner]), *owner.iterancestors()]
            if NOT_PROSE.isdisjoint(each.tag for each in around):
                before, links = self._split(str(text))
                if text.is_tail:
                    owner.tail = before
                    for link in reversed(links):
                        owner.addnext(link)
                else:
                    owner.text, owner[0:0] = before, links
        # These are shown inside links, in menus and lists, where they can't hold another.
        page.title = self._as_words(page.title, page)
        page.description = self._as_words(page.description, page)
        for link in _LISTED_WITH_ID(page.body):
            link.text = self._as_words(link.text or "", page)
        return self._shown

    def _name_of(self, typed: str) -> str | None:
        """The name to show for `[[typed]]`: "" if it is a name already, or None if unknown."""
        entry = self._volume.entries.find(typed)
        if entry is None:
            return None
        return entry.name if typed in (entry.id, entry.key) else ""

    def _as_words(self, text: str, page: Page) -> str:
        """`text` with each `[[id]]` replaced by the words that its link would show."""
        before, links = self._split(text)
        for link in links:
            typed = link.attrib["href"].removeprefix("rule:")
            if self._volume.entries.find(typed) is None:
                problem = UnknownNameError(
                    "rule", typed, sorted(each.id for each in self._volume.entries), RULE_SECTIONS
                )
                for place in self._volume.places_of_link(page, link.attrib["href"]):
                    self._problems.warn(place, problem)
        return before + "".join(f"{link.text}{link.tail}" for link in links)

    def _split(self, text: str) -> tuple[str, list[HtmlElement]]:
        """The text before the first link, and the links with the rest as their tails."""
        before, *rest = LINK_BY_ID.split(text)
        links = []
        for written, words, tail in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            typed = untypeset(written).strip()
            name = self._shown[typed] = self._name_of(typed)
            link = new_element("a", {"href": f"rule:{typed}"})
            link.text, link.tail = words or name or written, tail
            links.append(link)
        return before, links
