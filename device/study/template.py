"""Loads the template of a study's or a training's HTML report."""

from pathlib import Path

import jinja2


def html_template(file: Path) -> jinja2.Template:
    """Values are escaped, and a missing one is an error."""
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    return environment.from_string(file.read_text("utf-8"))
