import pytest

from voxcog.device.hearing.listening.listener import Listener


@pytest.fixture(scope="session")
def listener(bundle):
    return Listener(bundle)
