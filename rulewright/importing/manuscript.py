"""What the steps of an import share, apart from the lines that they pass along."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from rulewright.importing.lines import Held
from rulewright.importing.omissions import Omissions


@dataclass
class Manuscript:
    """The file that is being imported, and what has been learnt of it so far."""

    file: Path
    omissions: Omissions
    # GM Binder's Markdown is that of the Homebrewery's legacy renderer.
    dialect: Literal["markdown", "brew", "legacy brew"] = "markdown"
    held: Held = field(default_factory=Held)
    # Keys of game.yml, such as `title` and `language`.
    settings: dict[str, str] = field(default_factory=dict)
    # The line at which each page of a brew starts.
    page_starts: list[int] = field(default_factory=lambda: [1])
    # The line of the heading on a brew's front cover.
    cover_line: int | None = None

    @property
    def is_brew(self) -> bool:
        return self.dialect != "markdown"
