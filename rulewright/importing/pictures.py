"""Gathers a manuscript's pictures as files: those embedded in its text, and those beside it."""

import base64
import binascii
import re
from pathlib import Path
from urllib.parse import unquote

from rules_core import RulesError
from rulewright.importing.chapters import file_stem
from rulewright.privacy import Privacy
from rulewright.reading.files import read_bytes, require_inside

_EMBEDDED = re.compile(r"data:image/(png|jpe?g|gif|webp|svg)(?:\+xml)?;base64,([A-Za-z0-9+/=]*+)")
_EMBEDDED_NAME = re.compile(r"embedded:(\d+)\.(\w+)")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


class PictureFiles:
    """A picture gets a file only when a page asks for it, so a hidden one is never published."""

    def __init__(self, folder: Path, privacies: list[Privacy], under: str):
        """`folder` is the manuscript's. Nothing is read that is outside it, or private.

        `under` is the path from the pages to where the pictures will be.
        """
        self._under = under
        self._folder = folder
        self._privacies = privacies
        self._embedded: list[str] = []
        self._names: dict[bytes, str] = {}
        # The content of each picture, by its path from the pages.
        self.files: dict[str, bytes] = {}

    def without_embedded(self, text: str) -> str:
        """`text`, with a short address for each embedded picture, which `add` takes."""

        def shortened(found: re.Match[str]) -> str:
            self._embedded.append(found[2])
            return f"embedded:{len(self._embedded) - 1}.{found[1]}"

        return _EMBEDDED.sub(shortened, text)

    def add(self, address: str) -> str:
        """The picture's path from the pages. Raises RulesError if it can't be had."""
        embedded = _EMBEDDED_NAME.fullmatch(address)
        if embedded and int(embedded[1]) < len(self._embedded):
            stem, suffix = f"picture-{len(self.files) + 1}", f".{embedded[2]}"
            content = _decoded(self._embedded[int(embedded[1])])
        else:
            file = self._file_at(unquote(address))
            stem, suffix, content = file_stem(file.stem), file.suffix.lower(), read_bytes(file)
        if content not in self._names:
            name = f"{self._under}/{stem}{suffix}"
            while name in self.files:
                name = f"{name.removesuffix(suffix)}-{len(self.files)}{suffix}"
            self._names[content], self.files[name] = name, content
        return self._names[content]

    def _file_at(self, name: str) -> Path:
        file = self._folder / name.replace("\\", "/").replace("\0", "")
        if file.suffix.lower() not in _SUFFIXES:
            raise RulesError(f"'{name[:60]}' is not a PNG, JPEG, GIF, WebP or SVG picture.")
        if not file.is_file():
            raise RulesError(f"There is no file '{name[:200]}' beside the manuscript.")
        require_inside(self._folder, file)
        for privacy in self._privacies:
            if reason := privacy.reason(file):
                raise RulesError(f"'{name}' {reason}.")
        return file


def _decoded(text: str) -> bytes:
    try:
        if content := base64.b64decode(text):
            return content
    except binascii.Error:
        pass
    raise RulesError("It is embedded in the text, but has been cut short.")
