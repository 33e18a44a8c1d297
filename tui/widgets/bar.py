"""A bar whose length, not its colour, shows an amount."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget


class Gauge(Widget):
    DEFAULT_CSS = "Gauge { width: 1fr; height: 1; color: $primary; }"

    fraction = reactive(0.0)

    def render(self) -> Content:
        filled = round(self.fraction * self.size.width)
        return Content("\n".join([("█" * filled).ljust(self.size.width, "░")] * self.size.height))
