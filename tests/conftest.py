import os
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from support.stored import unstretched

from voxcog.models.bundle import Bundle

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers(config):
    """Two for the whole suite, much of which waits for sound in real time. None for a chosen part."""
    # One worker's idle threads would otherwise spin on the other's core.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    return 2 if config.args_source == config.ArgsSource.TESTPATHS else 0


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own store."""
    monkeypatch.setenv("VOXCOG_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def bundle():
    """The demo's real bundle, with a second recogniser that is quick to build. It is kept between runs.

    `VOXCOG_TEST_BUNDLE` names one to use as it is.
    """
    if ready := os.environ.get("VOXCOG_TEST_BUNDLE"):
        return Bundle.open(Path(ready))
    from voxcog.export.build import build_demo_bundle

    cache = Path(__file__).parents[1] / ".cache"
    cache.mkdir(exist_ok=True)
    with FileLock(cache / "bundle.lock"):  # The second worker finds it ready.
        return build_demo_bundle(cache / "bundle", second_whisper="base.en")


@pytest.fixture
def quick_keys():
    with unstretched():
        yield
