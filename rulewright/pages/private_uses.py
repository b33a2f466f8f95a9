"""Finds the pictures and other web files that something private names."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from rulewright.file_paths import real_path
from rulewright.pages.passages import STAT_BLOCK
from rulewright.pages.paths import is_markdown
from rulewright.pages.publication import Publication
from rulewright.pages.sources import Sources
from rulewright.pages.web_files import CODE_COMMENT, WEB_FILES, WEB_TEXTS
from rulewright.privacy import is_set_aside
from rulewright.reading.comments import TEMPLATE_COMMENT, Comments
from rulewright.reading.files import DATA_SUFFIXES, MAX_FILE_BYTES, tidy
from rulewright.walking import is_built_or_installed

_ON_THE_WEB = re.compile(r"\bhttps?://[^\s\"'<>()]+")
_SUFFIX = "|".join(map(re.escape, WEB_FILES))
# The last word of a file's name, with its suffix, which is the same however a link spells it.
_NAME_ENDING = re.compile(rf"(?<![\w-])[\w-]*+(?:{_SUFFIX})\b")
_WHOLE_ADDRESS = re.compile(rf"""(?<=["'(])[\w./ -]{{1,200}}(?:{_SUFFIX})(?=["')])""")
_TOOLS_FOLDERS = (".git", ".cache")


def named_in_private(files: set[Path], publication: Publication, sources: Sources) -> set[Path]:
    """Those of `files` that a private text names, or that one of those files names in turn.

    An address that leads to a file names that file alone. Any other mention could be of any file
    whose name ends with the same word, so it counts for them all.
    """
    named: set[Path] = set()
    texts = list(_private_texts(publication, sources))
    while texts:
        addressed, endings = _mentions_in(texts)
        found = {
            file
            for file in files - named
            if real_path(file) in addressed or not endings.isdisjoint(_name_endings(file.name))
        }
        named |= found
        texts = [(file, text_of(file)) for file in found if file.suffix.lower() in WEB_TEXTS]
    return named


def text_of(file: Path) -> str:
    """As much of a file as is text, whatever its encoding. Nothing, if it can't be read."""
    with suppress(OSError), file.open(encoding="utf-8-sig", errors="replace") as opened:
        return tidy(opened.read(MAX_FILE_BYTES))
    return ""


def _mentions_in(texts: Iterable[tuple[Path, str]]) -> tuple[set[Path], set[str]]:
    """The real paths that the texts' addresses lead to, and the endings of their other mentions."""
    addressed, endings = set(), set()
    for file, written in texts:
        text = tidy(unquote(_ON_THE_WEB.sub("", written)))
        leading = {each for each in _WHOLE_ADDRESS.findall(text) if _leads_to_file(file, each)}
        addressed |= {real_path(file.parent / each) for each in leading}
        endings |= _name_endings(_without(leading, text))
    return addressed, endings


def _leads_to_file(start: Path, address: str) -> bool:
    return not address.startswith("/") and os.path.lexists(start.parent / address)


def _without(addresses: set[str], text: str) -> str:
    return _WHOLE_ADDRESS.sub(lambda found: "" if found[0] in addresses else found[0], text)


def _name_endings(text: str) -> set[str]:
    return set(_NAME_ENDING.findall(tidy(text).lower()))


def _private_texts(publication: Publication, sources: Sources) -> Iterator[tuple[Path, str]]:
    """Each private text, with the file that holds it."""
    docs, privacy = publication.project.docs, publication.privacy
    pages = {page.file for volume in publication.volumes for page in volume.pages}
    for file in filter(_can_name_files, [*sources.private, *_hidden_files(docs)]):
        yield file, text_of(file)
    for file in filter(_can_name_files, sources.public):
        text = text_of(file)
        is_aside = is_set_aside(file.relative_to(docs)) and file not in pages
        if is_aside or real_path(file) in privacy.hidden_fields:
            yield file, text
        elif file.suffix.lower() in WEB_TEXTS:
            yield file, "\n".join(CODE_COMMENT.findall(text))
        else:
            comments = [text[start:end] for start, end in Comments(text).spans]
            # A stat block can hold comments too. A picture that it shows is claimed by its link.
            blocks = [found["text"] for found in STAT_BLOCK.finditer(text)]
            yield file, "\n".join([*comments, *blocks, *TEMPLATE_COMMENT.findall(text)])


def _hidden_files(top: Path) -> Iterator[Path]:
    """In a hidden folder only notes count, since programs keep their own files in such folders."""
    for place, folders, names in os.walk(top):
        folder = Path(place)
        folders[:] = [
            name
            for name in folders
            if name not in _TOOLS_FOLDERS and not is_built_or_installed(folder / name)
        ]
        is_hidden = any(part.startswith(".") for part in folder.relative_to(top).parts)
        for name in names:
            file = folder / name
            if (_is_note(file) if is_hidden else name.startswith(".")) and file.is_file():
                yield file


def _is_note(file: Path) -> bool:
    return is_markdown(file) or file.suffix.lower() == ".txt"


def _can_name_files(file: Path) -> bool:
    return _is_note(file) or file.suffix.lower() in (*DATA_SUFFIXES, *WEB_TEXTS)
