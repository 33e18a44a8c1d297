"""A result as plain text, for a pipe, a log or a screen reader."""

from io import StringIO

from rich.console import Console

from ..records.result import Result
from .describe import full_report
from .document import Block, Heading, paragraph
from .terminal import drawn

COLUMNS = 80


def result_as_text(result: Result) -> str:
    report = full_report(result, result.protocol.language)
    blocks: list[Block] = [Heading(report.title), paragraph(report.name), paragraph(report.facts)]
    for section in report.sections:
        if section.key != "trend":  # There is no history here to draw it from.
            blocks += [Heading(f"== {section.title} =="), *section.blocks]
    text = StringIO()
    Console(file=text, width=COLUMNS, color_system=None).print(drawn([*blocks, Heading(report.footer)]))
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
