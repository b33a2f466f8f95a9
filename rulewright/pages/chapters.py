"""The chapters of a page that has several `#` headings, as a book kept in one file does."""

from lxml.etree import XPath
from lxml.html import HtmlElement

# A heading in a box, a list or a table belongs to that. A plain wrapper only arranges the page.
_CHAPTER_HEADINGS = XPath(
    ".//h1[normalize-space()][not(ancestor::*[@data-is or not("
    "self::div or self::section or self::article or self::center or self::html or self::body)])]"
)
_TEXT_BEFORE = XPath("preceding::text()[normalize-space()][not(ancestor::*[@data-screen-only])]")


def chapter_headings(body: HtmlElement) -> list[HtmlElement]:
    """The `#` headings of a page's `body` if there are several, and otherwise none."""
    headings: list[HtmlElement] = _CHAPTER_HEADINGS(body)
    return headings if len(headings) > 1 else []


def has_preface(body: HtmlElement) -> bool:
    """Whether `body` has chapters, and words before the first of them."""
    headings = chapter_headings(body)
    return bool(headings and _TEXT_BEFORE(headings[0]))


def heading_text(heading: HtmlElement) -> str:
    return " ".join(heading.text_content().split())
