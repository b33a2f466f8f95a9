"""The pictures that one PDF needs."""

from pathlib import Path
from urllib.parse import unquote

# It is slow to import, and only a site with an address needs it.
lazy import segno

from rules_core import RulesError
from rulewright.pages.page import SITE
from rulewright.pages.publication import Publication
from rulewright.printing.nodes import Node, node

_PRINTABLE = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


class Images:
    """Gathers the picture files of one PDF, each once."""

    def __init__(self, publication: Publication):
        self._publication = publication
        # By the names that the templates know them by.
        self.files: dict[str, Path] = {}

    def add(self, file: Path) -> str:
        """The name that templates know a picture by. Raises RulesError if it can't be printed."""
        if file.suffix.lower() not in _PRINTABLE:
            raise RulesError(f"'{file.name}' can't be printed. Save it as PNG, JPEG, WebP or SVG.")
        name = next((name for name, known in self.files.items() if known == file), None)
        # With no suffix, Typst goes by the contents, which survives a JPEG saved as .png.
        name = name or f"image-{len(self.files)}"
        self.files[name] = file
        return name

    def add_linked(self, address: str) -> str:
        """As `add`, for the address of a picture on the site. Raises RulesError for any other."""
        path = address.removeprefix(SITE).partition("#")[0].partition("?")[0]
        file = self._publication.files.get(path) or self._publication.files.get(unquote(path))
        if file is None:
            raise RulesError(
                f"The image '{address[:60]}' can't be printed. Put it in the game's folder."
            )
        return self.add(file)


def qr_code(address: str, alt: str) -> Node:
    svg = segno.make_qr(address, error="l").svg_inline(border=0, omitsize=True)
    svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return node("qr", svg=svg, url=address, alt=alt)
