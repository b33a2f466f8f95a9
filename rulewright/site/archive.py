"""Writes a site as one zip file, for itch.io or for reading from a disk."""

from io import BytesIO
from os.path import lexists
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from rules_core import RulesError
from rulewright.file_paths import shown_path
from rulewright.site.files import Site

ITCH_MAX_FILES = 1000

# Tells an archive of ours, which may be replaced, from any other file.
_COMMENT = b"A site made by Rulewright."
_READABLE_BY_ALL = 0o100644 << 16


def require_replaceable(file: Path) -> None:
    """Raises RulesError unless `file` is missing, or is an archive that we wrote."""
    if not lexists(file):
        return
    try:
        with ZipFile(file) as archive:
            is_ours = archive.comment == _COMMENT and not file.is_symlink()
    except BadZipFile, OSError:
        is_ours = False
    if not is_ours:
        raise RulesError(
            f"Rulewright did not make '{shown_path(file)}', so it won't replace it. "
            "Move it, or choose another name."
        )


def too_many_files(site: Site) -> str | None:
    """A warning, if itch.io would refuse the site."""
    count = len(site.files) + 1  # The service worker is one more.
    if count <= ITCH_MAX_FILES:
        return None
    return (
        f"The site has {count:,} files, and itch.io plays at most {ITCH_MAX_FILES:,}. Each page "
        "and each entry of a collection is one. The archive can still be offered as a download."
    )


def zipped(site: Site) -> bytes:
    """The same site always gives the same bytes."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.comment = _COMMENT
        for path, content in site.contents():
            # A bare ZipInfo carries a fixed date, not today's.
            member = ZipInfo(path)
            member.external_attr = _READABLE_BY_ALL
            archive.writestr(member, content, ZIP_DEFLATED)
    return buffer.getvalue()
