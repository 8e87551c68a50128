import pytest

from flock3d.cli import main


@pytest.fixture
def flock3d(capfd):
    """Runs a command line, checks its exit status, and returns all that it printed."""

    def flock3d(line, status=0):
        with pytest.raises(SystemExit) as stopped:
            main(line.split())
        printed = capfd.readouterr()
        assert stopped.value.code == status, printed.err
        return printed.out + printed.err

    return flock3d
