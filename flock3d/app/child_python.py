"""Starting a child Python with this one's import path."""

import os
import sys

# Without -P, Python searches the working folder first, and would import a user's random.py in place of its own.
PYTHON = (sys.executable, "-P")


def child_environment() -> dict[str, str]:
    return os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": "utf-8"}
