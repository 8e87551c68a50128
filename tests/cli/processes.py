"""Running the command in a process of its own."""

import sys
import time

COMMAND = (sys.executable, "-m", "flock3d")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
