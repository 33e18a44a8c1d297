"""What the console remembers for as long as it runs."""

from dataclasses import dataclass, field

from platformdirs import user_documents_path

from ...device.store.store import Store


@dataclass
class Shift:
    store: Store | None = None
    """None for a simulated result, which is never stored."""
    reviewer: str = ""
    reports_folder: str = field(default_factory=lambda: str(user_documents_path() / "voxcog"))
