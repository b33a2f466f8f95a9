"""Reads an author's files, within the limits that keep someone else's game safe to build."""

import glob
import re
import unicodedata
from fnmatch import fnmatch
from pathlib import Path

from rules_core import RulesError
from rulewright.file_paths import real_path, shown_path
from rulewright.privacy import Privacy
from rulewright.problems import AuthorError, Place, Problem

MAX_FILE_BYTES = 20_000_000
MAX_PAGE_BYTES = 2_000_000

DATA_SUFFIXES = (".yml", ".yaml", ".json", ".csv", ".tsv")

UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def tidy(text: str) -> str:
    """Text with each accent joined to its letter, and none of the codes that no page can hold."""
    if text.isascii() and text.isprintable():  # Most text is, and this is much quicker.
        return text
    # Text from Word has its bullets as a code that only the font Symbol understands.
    return unicodedata.normalize("NFC", UNPRINTABLE.sub("", text).replace("\uf0b7", "•"))


def read_page(file: Path) -> str:
    """As `read_text`, with the smaller limit of a page."""
    return read_text(file, MAX_PAGE_BYTES)


def read_text(file: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A file's text, tidied. Raises AuthorError as `read_bytes` and `decode_text` do."""
    return decode_text(read_bytes(file, limit), file)


def read_bytes(file: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """Raises AuthorError if the file can't be read, or has more than `limit` bytes."""
    try:
        if file.stat().st_size > limit:
            problem = f"The file is over {limit // 10**6} MB. Split it."
            raise AuthorError(Problem(Place(file), problem))
        return file.read_bytes()
    except OSError as error:
        raise AuthorError(Problem(Place(file), f"It can't be read: {error.strerror}.")) from None


def decode_text(content: bytes, file: Path) -> str:
    """The `content` of `file`, tidied and with Unix line ends. Raises AuthorError if not UTF-8."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        problem = "The file is not UTF-8 text. Save it again with the encoding UTF-8."
        raise AuthorError(Problem(Place(file, line), problem)) from None
    return tidy(text.replace("\r\n", "\n").replace("\r", "\n"))


def require_inside(folder: Path, file: Path) -> Path:
    """`file`. Raises RulesError if it, or a link on the way to it, leads out of `folder`."""
    real, top = real_path(file), real_path(folder)
    if not real.is_relative_to(top):
        problem = f"'{file.name}' is outside the folder '{top.name}'"
        raise RulesError(f"{problem}: it is at '{shown_path(real)}'. Copy it in.")
    return file


def find_files(
    folder: Path, pattern: str, privacy: Privacy, *, allow_hidden: bool = False
) -> list[Path]:
    """The files that a name or a pattern such as `spells/*.yml` means within `folder`, sorted.

    A `*` passes over private files, and over a name that starts with _ unless the pattern has the
    _ too. `allow_hidden` lets in a name that starts with a dot. Raises RulesError if that leaves
    no file, or if one is outside the folder.
    """
    pattern = pattern.replace("\\", "/")
    require_inside(folder, folder / pattern)
    literal = "*".join(map(glob.escape, pattern.split("*")))
    relative = (
        Path(pattern).parts and not Path(pattern).is_absolute() and "**" not in Path(pattern).name
    )
    files = sorted(file for file in folder.glob(literal) if file.is_file()) if relative else []
    if not files:
        raise RulesError(f"No file matches '{pattern}'. Names start from the game's folder.")
    reasons = {
        file: privacy.reason(file, allow_hidden=allow_hidden)
        or _why_passed_over(file.relative_to(folder), literal)
        for file in files
    }
    if all(reasons.values()):
        name = files[0].relative_to(folder).as_posix()
        raise RulesError(f"'{name}' {reasons[files[0]]}, so it can't be used here.")
    return [require_inside(folder, file) for file in files if not reasons[file]]


def find_file_to_show(folder: Path, name: str, privacy: Privacy) -> Path:
    """As `find_files`, for one file whose whole text will go into a page."""
    return privacy.require_showable(find_files(folder, name, privacy)[0])


def _why_passed_over(name: Path, pattern: str) -> str | None:
    asked_for = [part for part in Path(pattern).parts if part.startswith("_")]
    for part in name.parts:
        if part.startswith("_") and not any(fnmatch(part, each) for each in asked_for):
            return "has a name that starts with _, which * does not match"
    return None
