"""A report as one printed page."""

from collections.abc import Iterator
from io import BytesIO
from itertools import groupby, pairwise

from reportlab import platypus
from reportlab.graphics.shapes import Circle, Drawing, Line, PolyLine, Rect, String
from reportlab.lib import colors
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from .alphabets import markup
from .document import COLOURS, Banner, Block, Bullets, Grid, Heading, Paragraph, Plot, Report, Run

MARGIN_PT = 42
WIDTH_PT = A4[0] - 2 * MARGIN_PT
HEIGHT_PT = LETTER[1] - 2 * MARGIN_PT  # The shorter paper's, so that the page prints on either.
TYPE_PT = 9.5
SMALLEST_SCALE = 0.85
SHRINKAGE = 0.96
PLOTS_IN_A_ROW = 2
PLOT_HEIGHT_PT = 40
_FLUSH = [("VALIGN", (0, 0), (-1, -1), "TOP"), ("LEFTPADDING", (0, 0), (-1, -1), 0)]


def as_pdf(report: Report) -> bytes:
    """Content that is too long for a page is set a little smaller, or else on both sides of the sheet."""
    sides, scale = 1, 1.0
    while not (pdf := _set(report, sides, scale)):
        scale *= SHRINKAGE
        if sides == 1 and scale < SMALLEST_SCALE:
            sides, scale = 2, 1.0
    return pdf


def _set(report: Report, sides: int, scale: float) -> bytes | None:
    """None if it does not fit."""
    page = Canvas(BytesIO(), pagesize=A4, lang=report.language)
    page.setTitle(report.title)
    page.setAuthor("voxcog")
    # Made afresh each time, since a table keeps the row heights of its first layout.
    left_over = list(_story(report))
    for _ in range(sides):
        page.translate(MARGIN_PT, A4[1] - MARGIN_PT - HEIGHT_PT)
        page.scale(scale, scale)
        platypus.Frame(0, 0, WIDTH_PT / scale, HEIGHT_PT / scale, 0, 0, 0, 0).addFromList(left_over, page)
        if not left_over:
            return bytes(page.getpdfdata())
        page.showPage()
    return None


def _story(report: Report) -> Iterator[platypus.Flowable]:
    yield _words(Run(report.title, "strong"), size_pt=17)
    yield _words(Run(report.name, "strong"), size_pt=13, spaceAfter=2)
    yield _words(Run(report.facts))
    for section in report.sections:
        for is_plot, blocks in groupby(section.blocks, lambda block: isinstance(block, Plot)):
            drawn = [part for block in blocks for part in _block(block)]
            yield from [_side_by_side(drawn)] if is_plot else drawn
    yield _words(Run(report.footer, "quiet"), size_pt=7.5, spaceBefore=10)


def _block(block: Block) -> Iterator[platypus.Flowable]:
    match block:
        case Heading(text):
            yield _words(Run(text, "strong"), size_pt=11, spaceBefore=8, spaceAfter=2)
        case Banner(run):
            frame = {"borderColor": COLOURS[run.mark], "borderWidth": 1.5, "borderPadding": 6}
            yield _words(run, size_pt=14, spaceBefore=16, spaceAfter=12, leftIndent=6, rightIndent=6, **frame)
        case Paragraph(runs):
            yield _words(*runs, spaceAfter=2)
        case Bullets(items):
            yield from (_words(item, bulletText="•", leftIndent=9) for item in items)
        case Grid():
            yield _table(block)
        case Plot():
            yield [_words(Run(block.title), size_pt=8), _plot(block)]


def _words(*runs: Run, size_pt: float = TYPE_PT, **style: object) -> platypus.Paragraph:
    parts = []
    for run in runs:
        font = "Helvetica" if run.mark in ("plain", "quiet") else "Helvetica-Bold"
        colour = COLOURS.get(run.mark, "#000000")
        parts.append(f'<font name="{font}" color="{colour}">{markup(run.text, size_pt)}</font>')
    whole = ParagraphStyle("", fontSize=size_pt, leading=1.25 * size_pt, **style)
    return platypus.Paragraph(" ".join(parts), whole)


def _table(block: Grid) -> platypus.Table:
    rows = [tuple(Run(title, "strong") for title in block.header), *block.rows]
    # A column's share of the page follows its longest cell, up to a point, so that short ones stay whole.
    needs = [
        min(WIDTH_PT / 2, 16 + max(stringWidth(run.text, "Helvetica-Bold", TYPE_PT) for run in column))
        for column in zip(*rows, strict=True)
    ]
    rules = [("LINEBELOW", (0, 0), (-1, -1), 0.25, colors.grey)]
    tight = [(side, (0, 0), (-1, -1), 1.5) for side in ("TOPPADDING", "BOTTOMPADDING")]
    return platypus.Table(
        [[_words(run) for run in row] for row in rows],
        [f"{100 * need / sum(needs)}%" for need in needs],
        style=_FLUSH + rules + tight,
        spaceBefore=6,
    )


def _side_by_side(plots: list[platypus.Flowable]) -> platypus.Table:
    rows = [plots[start : start + PLOTS_IN_A_ROW] for start in range(0, len(plots), PLOTS_IN_A_ROW)]
    rows[-1] += [""] * (PLOTS_IN_A_ROW - len(rows[-1]))
    return platypus.Table(rows, [f"{100 / PLOTS_IN_A_ROW}%"] * PLOTS_IN_A_ROW, style=_FLUSH)


def _plot(plot: Plot) -> Drawing:
    left, bottom, right = 16, 20, WIDTH_PT / PLOTS_IN_A_ROW - 10
    top = bottom + PLOT_HEIGHT_PT
    drawing = Drawing(right, top + 6)
    if plot.band:
        low, high = (bottom + PLOT_HEIGHT_PT * height for height in plot.band)
        drawing.add(
            Rect(
                left,
                low,
                right - left,
                high - low,
                fillColor=colors.Color(0.88, 0.88, 0.88),
                strokeColor=None,
            )
        )
    drawing.add(PolyLine([left, top, left, bottom, right, bottom], strokeColor=colors.grey, strokeWidth=0.5))
    labels = [(left / 2, top - 2, plot.top), (left / 2, bottom - 2, "0")]
    places: list[tuple[float, float] | None] = []
    for index, point in enumerate(plot.points):
        x = left + (right - left) * (index + 0.5) / len(plot.points)
        labels += [(x, 10, point.figure), (x, 2, point.label)]
        if point.bar:
            low, high = (bottom + PLOT_HEIGHT_PT * height for height in point.bar)
            drawing.add(Line(x, low, x, high, strokeColor=colors.grey, strokeWidth=3))
        places.append(None if point.height is None else (x, bottom + PLOT_HEIGHT_PT * point.height))
    for x, y, text in labels:
        drawing.add(String(x, y, text, fontName="Helvetica", fontSize=6.5, textAnchor="middle"))
    for before, after in pairwise(places):
        if before and after:
            drawing.add(Line(*before, *after))
    for place in filter(None, places):
        drawing.add(Circle(*place, 2))
    return drawing
