"""Blend functions. Their type is Any because moderngl's annotations lack the form with separate alpha factors."""

from typing import Any

from moderngl import ONE, ONE_MINUS_SRC_ALPHA, SRC_ALPHA, SRC_COLOR, ZERO

# Alpha accumulates as coverage, so an image that starts out empty holds premultiplied colours.
OVER: Any = (SRC_ALPHA, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA)
OVER_PREMULTIPLIED: Any = (ONE, ONE_MINUS_SRC_ALPHA)
ADD: Any = (ONE, ONE)
MULTIPLY: Any = (ZERO, SRC_COLOR)
KEEP_DESTINATION: Any = (ZERO, ONE)
