"""The file that marks a folder as output, and lists what was written there."""

import json
from pathlib import Path
from typing import NamedTuple

FORMAT = 1


class Mark(NamedTuple):
    # The command that writes to the folder, such as "build".
    command: str
    # Each file's digest, by its path. A file that is being replaced has the old one and the new.
    files: dict[str, list[str]]

    def as_bytes(self) -> bytes:
        written = {"format": FORMAT, "command": self.command, "files": self.files}
        return json.dumps(written, sort_keys=True).encode()


def read_mark(file: Path) -> Mark | None:
    """None if the mark is missing, empty, damaged or lists a path outside its folder."""
    try:
        written = json.loads(file.read_bytes())
    except OSError, ValueError, RecursionError:
        return None
    match written:
        case {"format": number, "command": str(command), "files": dict(files)} if number == FORMAT:
            if all(_is_inside(path) and _is_texts(digests) for path, digests in files.items()):
                return Mark(command, files)
    return None


def _is_inside(path: str) -> bool:
    # `Path` is this system's kind, so on Windows it also finds a drive or a backslash.
    parsed = Path(path)
    is_plain = parsed.as_posix() == path and "\0" not in path
    return is_plain and bool(parsed.parts) and not parsed.anchor and ".." not in parsed.parts


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)
