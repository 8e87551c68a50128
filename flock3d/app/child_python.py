"""Starting another Python that imports what this one would, and nothing else from the working folder."""

import os
import sys

# Without -P, Python looks in the working folder first, and would run a user's random.py in place of its own.
PYTHON = (sys.executable, "-P")


def child_environment() -> dict[str, str]:
    return os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": "utf-8"}
