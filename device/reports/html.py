"""A report as one HTML file, with no script and nothing to load."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..languages.printable import printable
from .document import COLOURS, TINTS, Report


def as_html(report: Report) -> str:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["kind"] = lambda block: type(block).__name__
    return printable(
        templates.get_template("report.html").render(report=report, colours=COLOURS, tints=TINTS)
    )
