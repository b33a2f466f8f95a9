"""What a folder's Obsidian settings say about how its notes are to be read."""

import re
from pathlib import Path

from rulewright.reading.files import read_text

_SETTINGS = ".obsidian"
_STRICT_LINE_BREAKS = re.compile(r'"strictLineBreaks"\s*:\s*true')


def keeps_line_breaks(folder: Path, root: Path) -> bool:
    """Whether `folder` is in a vault, at or below `root`, that shows each single line break.

    Obsidian does, unless it is told otherwise. Raises RulesError if its settings can't be read.
    """
    around = (each for each in [folder, *folder.parents] if each.is_relative_to(root))
    vault = next((each for each in around if (each / _SETTINGS).is_dir()), None)
    if vault is None:
        return False
    settings = vault / _SETTINGS / "app.json"
    return not (settings.is_file() and _STRICT_LINE_BREAKS.search(read_text(settings)))
