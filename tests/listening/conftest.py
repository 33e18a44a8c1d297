import pytest

from voxcog.device.listening.listener import Listener


@pytest.fixture(scope="session")
def listener(bundle):
    return Listener(bundle)
