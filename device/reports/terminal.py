"""Blocks as Rich draws them: in colour for the app, and without it as plain text."""

from collections.abc import Iterable, Iterator

from rich import box, table
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.style import Style
from rich.text import Text

from ..languages.printable import printable
from .document import COLOURS, TINTS, Banner, Bars, Block, Bullets, Grid, Heading, Mark, Paragraph, Plot, Run

BAR_COLUMNS = 16  # On each side of the axis.
PLOT_ROWS = 6
POINT_COLUMNS = 11  # A date and a space.
AXIS_COLUMNS = 4


def styled(run: Run) -> Text:
    bold = run.mark in ("strong", "good", "caution", "bad") or None
    style = Style(color=COLOURS.get(run.mark), bgcolor=TINTS.get(run.mark), bold=bold)
    return Text.assemble((" ".join(printable(run.text).split()), style))


def drawn(blocks: Iterable[Block]) -> Group:
    parts: list[RenderableType] = []
    for block in blocks:
        if parts and isinstance(block, Heading | Plot | Grid):
            parts.append(Text())
        parts.append(_block(block))
    return Group(*parts)


def _block(block: Block) -> RenderableType:
    match block:
        case Heading(text):
            return _text(text, "strong")
        case Banner(run):
            on_colour = Style(color="#ffffff", bgcolor=COLOURS.get(run.mark, COLOURS["quiet"]), bold=True)
            return Padding(_text(run.text.upper()), (0, 1), style=on_colour)
        case Paragraph(runs):
            return Text(" ").join(map(styled, runs))
        case Bullets(items):
            return _grid((Text("•"), styled(item)) for item in items)
        case Grid():
            return _table(block)
        case Bars(bars):
            return _grid((_text(bar.label), _text(bar.figure), _bar(bar.share)) for bar in bars)
        case Plot():
            return Group(
                _text(block.title, "strong"), *(Text(line, no_wrap=True) for line in plot_lines(block))
            )


def _text(text: str, mark: Mark = "plain") -> Text:
    return styled(Run(text, mark))


def _grid(rows: Iterable[tuple[Text, ...]]) -> table.Table:
    grid = table.Table.grid(padding=(0, 1))
    for row in rows:
        grid.add_row(*row)
    for column in grid.columns:
        column.overflow = "fold"
    return grid


def _table(block: Grid) -> table.Table:
    columns = (table.Column(_text(title), overflow="fold") for title in block.header)
    drawing = table.Table(
        *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1)
    )
    for row in block.rows:
        drawing.add_row(*map(styled, row))
    return drawing


def _bar(share: float) -> Text:
    bar = "█" * round(abs(share) * BAR_COLUMNS)
    left, right = ("", bar) if share > 0 else (bar, "")
    return Text.assemble(
        (left.rjust(BAR_COLUMNS), COLOURS["away"]), "│", (right.ljust(BAR_COLUMNS), COLOURS["towards"])
    )


def plot_lines(plot: Plot) -> Iterator[str]:
    width = POINT_COLUMNS * len(plot.points)
    rows = [[" "] * width for _ in range(PLOT_ROWS)]
    if plot.band:
        for at in (at for at in range(PLOT_ROWS) if plot.band[0] <= at / (PLOT_ROWS - 1) <= plot.band[1]):
            rows[at] = ["░"] * width
    places = [
        None if point.height is None else (POINT_COLUMNS * index + POINT_COLUMNS // 2, point.height)
        for index, point in enumerate(plot.points)
    ]
    for point, place, following in zip(plot.points, places, [*places[1:], None], strict=True):
        if place:
            x, height = place
            low, high = (round(end * (PLOT_ROWS - 1)) for end in point.bar or (height, height))
            for row in rows[low : high + 1]:
                row[x] = "┃"
            for step in range(1, POINT_COLUMNS if following else 0):
                rise = (following or place)[1] - height
                rows[round((height + rise * step / POINT_COLUMNS) * (PLOT_ROWS - 1))][x + step] = "·"
            rows[round(height * (PLOT_ROWS - 1))][x] = "●"
    ticks = ["0", *[""] * (PLOT_ROWS - 2), plot.top]
    for tick, row in zip(reversed(ticks), reversed(rows), strict=True):
        yield f"{tick:>{AXIS_COLUMNS}}│{''.join(row)}"
    yield f"{'':{AXIS_COLUMNS}}└{'─' * width}"
    for texts in ([point.figure for point in plot.points], [point.label for point in plot.points]):
        yield " " * (AXIS_COLUMNS + 1) + "".join(text.center(POINT_COLUMNS) for text in texts)
