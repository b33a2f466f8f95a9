"""Takes written pages to finished ones, in two passes that each redo only what has changed.

The first pass parses a page and marks its mentions, for which it needs only the game's words. The
second needs every page: it follows the links, and fills in the lists of other pages. Following a
link is quick, so every build follows them all, and edits a page only if the answers are new.
"""

import copy
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from lxml.html import HtmlElement

from macros import render
from rules_core.html import Html, join, tag
from rulewright.memory import Memory
from rulewright.pages.entries import Entry
from rulewright.pages.links import Link, Linker, Target, links_in, send_to, settle_anchors
from rulewright.pages.markdown import fill, parse_html, parse_page
from rulewright.pages.meanings import add_meanings
from rulewright.pages.mentions import LookUps, Mentions
from rulewright.pages.page import SITE, Page, WrittenPage
from rulewright.pages.publication import Publication
from rulewright.pages.volume import Volume
from rulewright.pages.wiki_links import Shown, WikiLinks
from rulewright.problems import Problems
from rulewright.progress import progress

MAX_USES_LISTED = 12
MAX_TITLES_IN_SUMMARY = 4

# Only the author sees this, so it is not one of the phrases that a game translates.
_DRAFT_NOTICE = tag("p.rw-notice", "Draft: this page is left out of the published site.")
# Pages whose mentions are the rules themselves, not lists made from them.
_USING_ROLES = ("prose", "entry")


class _Marked(NamedTuple):
    """What the first pass makes of a page, with all that the second needs to know of it."""

    title: str
    description: str
    body: HtmlElement
    anchors: Mapping[str, str]
    links: list[Link]
    shown: Shown
    look_ups: LookUps
    has_contents: bool
    # The keys of the entries whose uses it lists.
    lists_uses_of: list[str]


class _Listed(NamedTuple):
    """A link in a list of pages."""

    address: str
    title: str
    description: str = ""


class _Additions(NamedTuple):
    """All that the second pass does to a page."""

    targets: list[Target]
    contents: list[_Listed]
    uses: Mapping[str, list[_Listed]]
    uses_label: str
    is_draft: bool


def finish_pages(
    publication: Publication,
    written: Mapping[Volume, Sequence[WrittenPage]],
    unread: Sequence[str],
    problems: Problems,
    memory: Memory,
) -> None:
    """Give each volume its `pages`. `unread` holds the paths of games that could not be read."""
    marked = {volume: _mark_all(volume, written[volume], problems, memory) for volume in written}
    anchors = {page.path: found.anchors for each in marked.values() for page, found in each.items()}
    linker, privacy = Linker(publication, anchors, unread, problems), publication.privacy
    for volume, pages in marked.items():
        volume.pages = list(pages)
        targets, uses = _follow_links(volume, pages, linker)
        label = volume.phrase("Used in")
        files = {page.file for page in pages} if privacy.shows_drafts else set()
        drafts = set(filter(privacy.is_draft, files))
        for page, found in pages.items():
            additions = _Additions(
                targets[page],
                _contents(volume, page) if found.has_contents else [],
                {key: uses[volume.entries.find(key)] for key in found.lists_uses_of},
                label,
                page.file in drafts,
            )
            finish = partial(_finished, found.body, additions)
            page.body = memory.recall(("finished", page.path), (found.body, additions), finish)


def _mark_all(
    volume: Volume, written: Sequence[WrittenPage], problems: Problems, memory: Memory
) -> dict[Page, _Marked]:
    problems = volume.problems_of(problems)
    wiki_links, mentions = WikiLinks(volume, problems), Mentions(volume, problems)
    linked_words = memory.token_for(("linked_words", volume.path), mentions.linked_words)
    pages = {}
    for each in progress(f"Linking {volume.title}", written):
        found = memory.recall(
            ("marked", each.path),
            (each.title, each.description, each.html, each.generated, linked_words),
            partial(_marked, each, wiki_links, mentions),
            problems=problems,
            still_holds=lambda earlier: (
                wiki_links.still_hold(earlier.shown) and mentions.still_hold(earlier.look_ups)
            ),
        )
        pages[each.as_page(found.title, found.description, found.body)] = found
    return pages


def _marked(written: WrittenPage, wiki_links: WikiLinks, mentions: Mentions) -> _Marked:
    if written.html:
        body = parse_page(written.html)
        body.extend(parse_html(written.generated))
    else:
        body = parse_html(written.generated)
        add_meanings(body)
    page = written.as_page(written.title, written.description, body)
    anchors = settle_anchors(body)
    shown = wiki_links.mark(page)
    look_ups = mentions.mark(page)
    has_contents = next(body.iter("rules-contents"), None) is not None
    keys = [slot.get("of", "") for slot in body.iter("rules-uses")]
    return _Marked(
        page.title,
        page.description,
        body,
        anchors,
        links_in(body),
        shown,
        look_ups,
        has_contents,
        keys,
    )


def _follow_links(
    volume: Volume, pages: Mapping[Page, _Marked], linker: Linker
) -> tuple[dict[Page, list[Target]], dict[Entry | None, list[_Listed]]]:
    """The targets of each page's links, and for each entry, the pages that use it."""
    targets: dict[Page, list[Target]] = {}
    uses: dict[Entry | None, list[_Listed]] = defaultdict(list)
    for page, found in pages.items():
        targets[page] = []
        first_sections: dict[Entry, str] = {}
        for link in found.links:
            target, entry = linker.follow(link, volume, page)
            targets[page].append(target)
            if entry and page.role in _USING_ROLES and entry.address != page.path:
                first_sections.setdefault(entry, link.section)
        for entry, section in first_sections.items():
            anchor = f"#{section}" if section else ""
            uses[entry].append(_Listed(SITE + page.path + anchor, page.title))
    return targets, uses


def _contents(volume: Volume, page: Page) -> list[_Listed]:
    below = volume.children.get(page, [])
    return [_Listed(SITE + each.path, each.title, _summary(volume, each)) for each in below]


def _summary(volume: Volume, page: Page) -> str:
    """A chapter with no description is described by what is in it."""
    titles = [each.title for each in volume.children.get(page, [])]
    if len(titles) > MAX_TITLES_IN_SUMMARY:
        titles[MAX_TITLES_IN_SUMMARY:] = ["…"]
    return page.description or ", ".join(titles)


def _finished(marked: HtmlElement, additions: _Additions) -> HtmlElement:
    body = copy.deepcopy(marked)
    send_to(additions.targets, body)
    for slot in list(body.iter("rules-contents")):
        fill(slot, render("links", links=additions.contents))
    for slot in list(body.iter("rules-uses")):
        fill(slot, _uses_html(additions.uses[slot.get("of", "")], additions.uses_label))
    if additions.is_draft:
        body.insert(0, parse_html(_DRAFT_NOTICE)[0])
    return body


def _uses_html(uses: Sequence[_Listed], label: str) -> Html:
    if not uses:
        return Html()
    links = [join(tag("a", use.title, href=use.address), " ") for use in uses]
    if len(links) > MAX_USES_LISTED:
        summary = tag("summary", f"{label} ", tag("span.rw-in-use", str(len(links))))
        return tag("details.rw-fold.rw-uses", summary, tag("p", links), data_screen_only=True)
    return tag("p.rw-uses", tag("span", f"{label} "), links, data_screen_only=True)
