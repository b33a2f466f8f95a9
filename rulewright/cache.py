"""Files that save work between runs. One that is damaged or out of date counts as missing."""

import os
from pathlib import Path

from rulewright.digest import digest


def write_sealed(file: Path, content: bytes, key: str = "") -> None:
    """Save `content` for `read_sealed`. `key` stands for everything that it was made from."""
    write_whole(file, _seal(content, key) + b"\n" + content)


def read_sealed(file: Path, key: str = "") -> bytes | None:
    """What `write_sealed` saved with the same key, or None if the file holds anything else."""
    try:
        seal, _, content = file.read_bytes().partition(b"\n")
    except OSError:
        return None
    return content if seal == _seal(content, key) else None


def _seal(content: bytes, key: str) -> bytes:
    return digest(key.encode() + b"\n" + content).encode()


def write_whole(file: Path, content: bytes) -> None:
    """A reader of `file` finds the old content or the new, never a part."""
    file.parent.mkdir(parents=True, exist_ok=True)
    # Unlike a file from `tempfile`, this one gets the permissions that any new file would.
    partial = file.with_name(f".{os.urandom(8).hex()}")
    try:
        partial.write_bytes(content)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
