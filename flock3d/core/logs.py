"""Collecting what the library logs, to pass it on elsewhere."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler


@contextmanager
def collected_records() -> Iterator[list[logging.LogRecord]]:
    """Yield a list that gains each record that is logged in the block."""
    logger = logging.getLogger("flock3d")
    collector = BufferingHandler(capacity=sys.maxsize)
    logger.addHandler(collector)
    try:
        yield collector.buffer
    finally:
        logger.removeHandler(collector)
