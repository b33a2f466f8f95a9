"""Points each link and picture of a chapter at where its target now is."""

import re
from html import escape, unescape
from urllib.parse import unquote

from rules_core import RulesError
from rulewright.importing.attributes import html_attributes
from rulewright.importing.destinations import Destinations
from rulewright.importing.lines import Line, anchor_mark, plain_text
from rulewright.importing.manuscript import Manuscript
from rulewright.importing.pictures import PictureFiles

# A brew's addresses that start with a slash are on the site where it was written.
_HOMEBREWERY = "https://homebrewery.naturalcrit.com"
_TARGET = (
    r"\(\s*+(?P<address><[^<>]*+>|(?:\\.|[^\s()\\]|\([^\s()]*+\))*+)"
    r"""(?P<title>\s++(?:"[^"]*+"|'[^']*+'))?\s*+\)"""
)
_WORDS = r"\[(?P<words>(?:\\.|[^\[\]\\]|\[[^\[\]]*+\])*+)\]"
_PICTURE = re.compile(rf"(?<!\\)!{_WORDS}{_TARGET}(?:\{{:(?P<given>[^{{}}]*+)\}})?")
_LINK = re.compile(rf"(?<![\\!]){_WORDS}{_TARGET}")
_HTML_PICTURE = re.compile(r"<img\s(?P<attributes>[^<>]*+)>(?:\{:[^{}]*+\})?", re.IGNORECASE)
_HTML_LINK = re.compile(r"<a\s(?P<attributes>[^<>]*+)>", re.IGNORECASE)
_HTML_ID = re.compile(r"""(?<!\\)<(?!/)\w++[^<>]*?\s(?:id|name)=["']([^"'<>]++)["'][^<>]*+>""")
_WIKI_LINK = re.compile(
    r"(?<![\\!])\[\[#(?P<heading>[^\[\]|\\]++)(?:\\?\|(?P<words>[^\[\]]++))?\]\]"
)
_ELSEWHERE = re.compile(r"//|(?!embedded:|javascript:|file:)[a-z][a-z0-9+.-]++:", re.IGNORECASE)
_ON_THE_WEB = (
    "A picture on the web is shown on the site, but not in the book or offline. To print it, save "
    "it beside the pages, link to that file, and remove `data-screen-only`."
)


def with_ids_marked(line: Line) -> Line:
    """The line, with an anchor's mark after each HTML tag that has an id."""
    return line.saying(_HTML_ID.sub(lambda tag: tag[0] + anchor_mark(tag[1]), line.text))


class ChapterLinks:
    """Rewrites the lines of the chapter that will be the file `file_name`."""

    def __init__(
        self, file_name: str, destinations: Destinations, pictures: PictureFiles, book: Manuscript
    ):
        self._file_name = file_name
        self._destinations = destinations
        self._pictures = pictures
        self._book = book
        self._number = 0

    def converted(self, line: Line) -> Line:
        self._number = line.number
        text = _HTML_PICTURE.sub(self._html_picture, _PICTURE.sub(self._picture, line.text))
        text = _HTML_LINK.sub(self._html_link, _LINK.sub(self._link, text))
        return line.saying(_WIKI_LINK.sub(self._wiki_link, text))

    def _link(self, found: re.Match[str]) -> str:
        address = self._target(_as_meant(found["address"]), found["words"])
        if address is None:
            return found["words"]
        is_same = address == _as_meant(found["address"])
        return found[0] if is_same else f"[{found['words']}]({address}{found['title'] or ''})"

    def _html_link(self, found: re.Match[str]) -> str:
        given = html_attributes(found["attributes"])
        if "href" not in given:
            return found[0]
        words = found.string[found.end() : found.end() + 200].partition("<")[0]
        address = self._target(given.pop("href"), words)
        return _tag("a", given if address is None else {"href": address, **given})

    def _wiki_link(self, found: re.Match[str]) -> str:
        words = found["words"] or found["heading"]
        address = self._target(f"#{found['heading']}", words)
        return words if address is None else f"[{words}]({address})"

    def _target(self, address: str, words: str) -> str | None:
        """A link's new address, or None if it leads nowhere."""
        if _ELSEWHERE.match(address):
            return address
        if self._book.is_brew and address.startswith("/"):
            return _HOMEBREWERY + address
        if address.startswith("www."):
            return f"https://{address}"
        path, _, anchor = address.partition("#")
        is_within = unquote(path).removeprefix("./") in ("", self._book.file.name)
        words = plain_text(words, self._book.held)
        if is_within and (place := self._destinations.find(unquote(anchor), words)):
            if place.file_name == self._file_name and place.anchor:
                return f"#{place.anchor}"
            return place.file_name + (f"#{place.anchor}" if place.anchor else "")
        problem = f"The link to '{address[:80]}' leads to nothing in this file, and is now text."
        self._book.omissions.add(self._number, problem)
        return None

    def _picture(self, found: re.Match[str]) -> str:
        address, given = self._source(_as_meant(found["address"])), (found["given"] or "").strip()
        if address is None:
            return found["words"]
        given += " data-screen-only" if _ELSEWHERE.match(address) else ""
        address = address.replace("(", "%28").replace(")", "%29").replace(" ", "%20")
        attributes = f"{{: {given.strip()} }}" if given else ""
        return f"![{found['words']}]({address}{found['title'] or ''}){attributes}"

    def _html_picture(self, found: re.Match[str]) -> str:
        given = html_attributes(found["attributes"])
        address = self._source(given.get("src", ""))
        if address is None:
            return escape(given.get("alt", ""), quote=False)
        given |= {"data-screen-only": ""} if _ELSEWHERE.match(address) else {}
        return _tag("img", given | {"src": address})

    def _source(self, address: str) -> str | None:
        """A picture's new address, or None if it can't be had."""
        if self._book.is_brew and re.match(r"/(?!/)", address):
            address = _HOMEBREWERY + address
        if re.match(r"(?:https?:)?//", address, re.IGNORECASE):
            self._book.omissions.add(self._number, _ON_THE_WEB)
            return address
        try:
            return self._pictures.add(address)
        except RulesError as error:
            self._book.omissions.add(self._number, f"A picture is left out. {error}")
            return None


def _as_meant(address: str) -> str:
    return unescape(re.sub(r"\\([^\w\s])", r"\1", address.removeprefix("<").removesuffix(">")))


def _tag(name: str, attributes: dict[str, str]) -> str:
    return f"<{name}" + "".join(f' {k}="{escape(v)}"' for k, v in attributes.items()) + ">"
