"""Charts. Each comes with its numbers as a table, for those who can't see it or want them exact."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules_core.html import Content, Html, join, tag
from rules_core.values import Number, show
from rules_core.wording import Phrasebook

MAX_COLUMNS = 120
# The two counts share no factor, so 42 lines can be drawn before one looks like another.
_COLOURS = 6
_DASHES = ("none", "8 4", "2 3", "14 3 2 3", "4 7", "20 5", "8 3 2 3 2 3")
_UNSEEN = 1e-4  # A tail that holds less than this is gathered into the column next to it.


class Series(NamedTuple):
    """One named set of values in a chart, with a height for each place along the axis."""

    name: str
    heights: Sequence[float]


class Column(NamedTuple):
    """The totals from `low` to `high`, drawn as one."""

    low: Number
    high: Number

    @property
    def label(self) -> str:
        return show(self.low) if self.low == self.high else f"{show(self.low)} to {show(self.high)}"


def chart(title: str, labels: Sequence[str], series: Sequence[Series], top: str) -> Html:
    """Bars for one series and lines for several. `top` is the greatest height, in words."""
    heights = [height for each in series for height in each.heights]
    low, high = min(0, *heights), max(0, *heights)

    def y(height: float) -> str:
        return f"{100 - 98 * (height - low) / (high - low or 1):.1f}"

    if len(series) == 1:
        bars = (f"M{x}.1 {y(0)}V{y(h)}h.8V{y(0)}" for x, h in enumerate(series[0].heights))
        marks = [tag("path.rw-bars", d="".join(bars))]
    else:
        marks = [
            _line(n, " ".join(f"{x}.5,{y(h)}" for x, h in enumerate(each.heights)))
            for n, each in enumerate(series)
        ]
    axis = (
        tag("span", labels[x], style=f"left:{100 * (x + 0.5) / len(labels):.1f}%")
        for x in _labelled_columns(labels)
    )
    key = (
        tag("span", tag("svg", _line(n, "0,4 32,4"), viewBox="0 0 32 8"), each.name)
        for n, each in enumerate(series)
    )
    return tag(
        "div.rw-chart",
        tag("span.rw-chart-top", top),
        tag("svg", marks, viewBox=f"0 0 {len(labels)} 100", preserveAspectRatio="none"),
        tag("div.rw-axis", axis),
        len(series) > 1 and tag("div.rw-key", key),
        data_is="chart",
        role="img",
        aria_label=title,
    )


def _labelled_columns(labels: Sequence[str]) -> range:
    """The columns to name under the axis. The longer the labels, the fewer fit on a phone."""
    longest = max(map(len, labels))
    if longest < 6:
        return range(0, len(labels), math.ceil(len(labels) / (14 if longest <= 2 else 7)))
    every = math.ceil(len(labels) / 3)
    # A long label under the first column would hang over the chart's edge.
    return range(every // 2, len(labels), every)


def _line(number: int, points: str) -> Html:
    """Each line has a colour and a dash, so that colour is not the only clue."""
    return tag(
        f"polyline.rw-series-{number % _COLOURS}",
        points=points,
        stroke_dasharray=_DASHES[number % len(_DASHES)],
    )


def with_numbers(drawn: Content, numbers: Html, phrase: Phrasebook) -> Html:
    return join(drawn, tag("details.rw-fold", tag("summary", phrase("The numbers")), numbers))


def columns_for(spreads: Sequence[Mapping[Number, float]]) -> list[Column]:
    """Columns that cover every total: one each where they fit, and otherwise ranges."""
    totals: Sequence[Number] = sorted({total for spread in spreads for total in spread})
    whole = not any(isinstance(total, Fraction) for total in totals)
    if whole and totals[-1] - totals[0] < min(MAX_COLUMNS, 3 * len(totals)):
        totals = range(int(totals[0]), int(totals[-1]) + 1)
    first, last = 0, len(totals) - 1
    if len(totals) > MAX_COLUMNS // 3:
        chances = [max(spread.get(total, 0) for spread in spreads) for total in totals]
        first, last = _tail(chances), last - _tail(chances[::-1])
    width = math.ceil((last - first + 1) / MAX_COLUMNS)
    starts = [0, *range(first + width, last + 1, width)]
    return [
        Column(totals[start], totals[end - 1])
        for start, end in zip(starts, [*starts[1:], len(totals)], strict=True)
    ]


def _tail(chances: Sequence[float]) -> int:
    """How many of the first chances are, between them, too small to see."""
    held = 0.0
    for place, chance in enumerate(chances):
        held += chance
        if held > _UNSEEN:
            return place
    return 0
