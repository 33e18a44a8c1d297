import pytest
from support.stored import PASSPHRASE, new_store

from voxcog.tui.cli import main


@pytest.fixture
def store(home, monkeypatch):
    monkeypatch.setenv("VOXCOG_PASSPHRASE", PASSPHRASE)
    with new_store(home) as opened:
        yield opened


@pytest.fixture
def voxcog(capsys):
    """Runs a command, and gives its exit code and what it printed."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return code, printed.out, printed.err

    return run
