from tests.cli.conftest import flock3d  # noqa: F401  # exports are tested through the commands that write them
