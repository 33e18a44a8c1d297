import pytest
from support.stored import new_store


@pytest.fixture
def store(home):
    """A store at home needs no key stretching, which keeps these tests quick."""
    with new_store(home, "home") as opened:
        yield opened
