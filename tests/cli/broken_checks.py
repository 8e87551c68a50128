"""Checks that go wrong, for the doctor's tests."""

import os
import time
from pathlib import Path


def crash():
    yield f"so far so good in {Path.home() / 'birds'}"
    os._exit(139)


def hang():
    time.sleep(60)
    yield "never"
