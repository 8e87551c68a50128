"""What sets one bird apart from another: lifelong traits, and random draws. Both are hashes of its id."""

import math
import zlib

from flock3d.engine.values.integers import wrapping
from flock3d.engine.values.value import Scalar
from flock3d.engine.vectors import scramble, share_of

TRAIT_STRIDES = [int(math.sqrt(prime) % 1 * 2**32) for prime in (2, 3, 5, 7, 11, 13, 17, 19)]


def trait(ids: Scalar, kind: int) -> Scalar:
    """A lifelong number from 0 to 1 for each id, evenly spread; each kind is another. The ids may be an array."""
    return share_of(wrapping("multiply", ids, TRAIT_STRIDES[kind]))


def varied(ids: Scalar, kind: int, variation: Scalar) -> Scalar:
    """A factor within the variation of 1."""
    return 1 + variation * (2 * trait(ids, kind) - 1)


def size_factor(ids: Scalar, variation: Scalar) -> Scalar:
    return varied(ids, 4, variation)


def stream(name: str) -> int:
    """A number, never 0, that keeps one user of random numbers apart from the others."""
    return zlib.crc32(name.encode()) >> 1 | 1


def draw(seed: Scalar, id: Scalar, step: Scalar, name: str) -> Scalar:
    """A random number from 0 up to 1. It is a hash, so no bird's draw depends on who else there is."""
    of_bird, of_step = scramble(wrapping("add", id, seed)), scramble(wrapping("add", step, stream(name)))
    return share_of(scramble(of_bird ^ of_step))
