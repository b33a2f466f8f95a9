"""Puts headings in order, and keeps each with what it heads."""

from rulewright.printing.nodes import LineWidth, Node, height_in_lines, node, walk

# A section of at most this many lines moves whole to the next column, and is not split.
_BRIEF = 12


def is_title(block: Node) -> bool:
    return bool(block["t"] == "h" and block["level"] == 1)


def split_at_titles(blocks: list[Node]) -> list[list[Node]]:
    """The blocks in runs, with a new run at each top-level heading."""
    runs: list[list[Node]] = []
    for block in blocks:
        if is_title(block) or not runs:
            runs.append([])
        runs[-1].append(block)
    return runs


def settle_headings(blocks: list[Node], depth: int) -> list[Node]:
    """Put the first heading at `depth` and the rest under it, with no level skipped.

    The headings are changed in place, and returned.
    """
    headings = [each for each in walk(blocks) if each["t"] == "h"]
    above: list[int] = []
    for heading in headings:
        while len(above) > 1 and above[-1] >= heading["level"]:
            above.pop()
        above.append(heading["level"])
        heading["level"] = depth + len(above)
    return headings


def without_headings(blocks: list[Node]) -> list[Node]:
    """For text that stands outside the outline: its headings become plain titles."""
    for each in walk(blocks):
        if each["t"] == "h":
            each["t"] = "title"
    return blocks


def keep_with_headings(blocks: list[Node], line_width: LineWidth) -> list[Node]:
    """The blocks, grouped so that no heading is parted from a brief section or a wide table."""
    sections: list[list[Node]] = [[]]
    for block in blocks:
        if block["t"] == "h" and sections[-1] and sections[-1][-1]["t"] != "h":
            sections.append([])
        sections[-1].append(block)
    return [block for section in sections for block in _together(section, line_width)]


def _together(section: list[Node], line_width: LineWidth) -> list[Node]:
    """One run of headings, and the blocks up to the next."""
    start = next((i for i, each in enumerate(section) if each["t"] == "wide"), None)
    # A chapter's title may span the page, which it can't do from inside a box or a float.
    has_title = any(map(is_title, section))
    if start is None:
        is_brief = height_in_lines(section, line_width.column) <= _BRIEF
        if is_brief and not has_title and section and section[0]["t"] == "h":
            return [node("box", section, kind="plain", keep=True)]
        return section
    lead, table, rest = section[:start], section[start], section[start + 1 :]
    # A table that leaves the columns takes its heading along, unless that has text of its own.
    if table["floats"]:
        goes_along = not has_title and not rest and all(each["t"] == "h" for each in lead)
    else:
        goes_along = height_in_lines(lead, line_width.column) <= _BRIEF
    return [table | {"c": lead + table["c"]}, *rest] if goes_along else section
