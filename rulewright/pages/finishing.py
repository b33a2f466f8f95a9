"""Takes written pages to finished ones, in two passes that each redo only what has changed.

The first pass parses a page and marks its mentions, for which it needs only the game's words. The
second needs every page: it follows the links, and fills in the lists of other pages. Following a
link is quick, so every build follows them all, and edits a page only if the answers are new. Last,
a page that embeds others is given copies of them.
"""

import copy
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from lxml.html import HtmlElement

from macros import render
from rules_core.html import Html, join, tag
from rulewright.pages.anchors import Anchors
from rulewright.pages.arrival import lost_on_the_way, words_to_keep
from rulewright.pages.dice_codes import mark_dice_codes
from rulewright.pages.embeds import Embedder
from rulewright.pages.entries import Entry
from rulewright.pages.front_matter import aliases_in, read_front_matter
from rulewright.pages.links import Link, Linker, Target, links_in, send_to
from rulewright.pages.markdown import fill, parse_html, parse_page
from rulewright.pages.meanings import add_meanings
from rulewright.pages.mentions import LookUps, Mentions
from rulewright.pages.page import SITE, Page, WrittenPage
from rulewright.pages.publication import Publication
from rulewright.pages.stat_blocks import set_stat_blocks
from rulewright.pages.tools import PageTools
from rulewright.pages.volume import Volume
from rulewright.pages.wiki_links import MarkedNames, WikiLinks
from rulewright.problems import Problems
from rulewright.progress import progress
from rulewright.reading.comments import Comments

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
    aliases: list[str]
    anchors: Anchors
    links: list[Link]
    names: MarkedNames
    look_ups: LookUps
    # Its text before any link was made, which the finished page must still have.
    words: str
    has_contents: bool
    has_embeds: bool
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


def finish_pages(
    publication: Publication,
    written: Mapping[Volume, Sequence[WrittenPage]],
    unread: Sequence[str],
    tools: PageTools,
) -> None:
    """Give each volume its `pages`. `unread` holds the paths of games that could not be read."""
    _, privacy, problems, memory = tools
    marked = {volume: _mark_all(volume, written[volume], tools) for volume in written}
    anchors = {page.path: found.anchors for each in marked.values() for page, found in each.items()}
    for volume, pages in marked.items():
        volume.pages = list(pages)
    linker = Linker(publication, anchors, unread, problems)
    for volume, pages in marked.items():
        targets, uses = _follow_links(volume, pages, linker)
        label = volume.phrase("Used in")
        for page, found in pages.items():
            additions = _Additions(
                targets[page],
                _contents(volume, page) if found.has_contents else [],
                {key: uses[volume.entries.find(key)] for key in found.lists_uses_of},
                label,
            )
            finish = partial(_finished, found.body, additions)
            page.body = memory.recall(("finished", page.path), (found.body, additions), finish)
        embedder = Embedder(volume, problems, memory)
        files = {page.file for page in pages} if privacy.shows_drafts else set()
        drafts = set(filter(privacy.is_draft, files))
        for page, found in pages.items():
            if found.has_embeds:
                page.body = embedder.body_of(page)
            check = partial(_check_words, page, found.words, problems)
            memory.recall(("arrived", page.path), page.body, check, problems=problems)
            if page.file in drafts:
                page.body = memory.recall(
                    ("draft", page.path), page.body, partial(_as_draft, page.body)
                )


def _check_words(page: Page, words: str, problems: Problems) -> None:
    problems.add(*lost_on_the_way(page, words, page.body.text_content(), "The site"))


def _mark_all(
    volume: Volume, written: Sequence[WrittenPage], tools: PageTools
) -> dict[Page, _Marked]:
    tools = tools._replace(problems=volume.problems_of(tools.problems))
    dialect, _, problems, memory = tools
    wiki_links, mentions = WikiLinks(volume.entries), Mentions(volume, problems)
    shared = memory.token_for(
        ("marking", volume.path), (mentions.linked_words, dialect, volume.words)
    )
    pages = {}
    for each in progress(f"Linking {volume.title}", written):
        found = memory.recall(
            ("marked", each.path),
            (
                each.title,
                each.description,
                each.html,
                each.generated,
                each.html and each.text,
                shared,
            ),
            partial(_marked, each, volume, wiki_links, mentions, tools),
            problems=problems,
            still_holds=lambda earlier: (
                wiki_links.still_hold(earlier.names) and mentions.still_hold(earlier.look_ups)
            ),
        )
        page = each.as_page(found.title, found.description, found.body)
        page.aliases = found.aliases
        pages[page] = found
    return pages


def _marked(
    written: WrittenPage,
    volume: Volume,
    wiki_links: WikiLinks,
    mentions: Mentions,
    tools: PageTools,
) -> _Marked:
    settings: Mapping[str, object] = {}
    if written.html:
        body = parse_page(written.html)
        body.extend(parse_html(written.generated))
        # Any mistake in the front matter was reported when the page was read.
        settings = read_front_matter(Comments(written.text), written.file, Problems()).settings
    else:
        body = parse_html(written.generated)
        add_meanings(body)
    page = written.as_page(written.title, written.description, body)
    set_stat_blocks(page, settings, volume, tools)
    mark_dice_codes(body, volume.source.game if volume.source else None)
    words = words_to_keep(body)
    anchors = Anchors(body)
    names = wiki_links.mark(page)
    look_ups = mentions.mark(page)
    return _Marked(
        page.title,
        page.description,
        body,
        aliases_in(settings),
        anchors,
        links_in(body),
        names,
        look_ups,
        words=words,
        has_contents=next(body.iter("rules-contents"), None) is not None,
        has_embeds=body.find(".//a[@data-embed]") is not None,
        lists_uses_of=[slot.get("of", "") for slot in body.iter("rules-uses")],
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
        for address in found.names.in_titles:
            linker.follow(Link(address, None, ""), volume, page)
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
    return body


def _as_draft(finished: HtmlElement) -> HtmlElement:
    body = copy.deepcopy(finished)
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
