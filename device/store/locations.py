"""Where a device keeps its things."""

import os
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    """`VOXCOG_HOME`, or the user's data folder."""
    return Path(os.environ.get("VOXCOG_HOME") or platformdirs.user_data_path("voxcog", appauthor=False))


def default_bundle_folder() -> Path:
    return home_folder() / "bundle"


def default_reports_folder() -> Path:
    """Easy to find, but not in Documents or on the desktop, which OneDrive and iCloud upload."""
    return home_folder() / "reports" if os.environ.get("VOXCOG_HOME") else Path.home() / "voxcog-reports"
