import pytest
from support.stored import new_store

from voxcog.device.session import panel
from voxcog.tui.staff import settings


@pytest.fixture(autouse=True)
def device(monkeypatch):
    """It has two speakers."""
    monkeypatch.setattr(panel, "TREMOR_S", 0)
    monkeypatch.setattr(settings, "speaker_names", lambda: ["Loudspeaker", "[b]Headset"])
    monkeypatch.setattr(settings, "microphone_names", lambda: ["Microphone"])


@pytest.fixture
def store(home):
    with new_store(home, "clinic", speaker="[b]Headset") as store:
        yield store
