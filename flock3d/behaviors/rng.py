"""Counter-based random numbers. Each is a hash of a bird's id, so no bird's draw depends on who else there is."""

import math
import zlib

from flock3d.engine.hashing import hash32, to_unit_float
from flock3d.engine.values import Scalar
from flock3d.engine.values.integers import wrapping_add, wrapping_multiply

# A Kronecker sequence for each trait: multiples of an irrational number spread evenly over consecutive ids.
TRAIT_STRIDES = [int(math.sqrt(prime) % 1 * 2**32) for prime in (2, 3, 5, 7, 11, 13, 17, 19)]
SIZE_TRAIT = 4
SPEED_TRAIT = 5


def trait(ids: Scalar, index: int) -> Scalar:
    """A number in [0, 1) that is constant for each id. `ids` may also be a numpy array."""
    return to_unit_float(wrapping_multiply(ids, TRAIT_STRIDES[index]))


def variation_factor(ids: Scalar, index: int, variation: Scalar) -> Scalar:
    """A trait, mapped to 1 ± `variation`."""
    return 1 + variation * (2 * trait(ids, index) - 1)


def size_factor(ids: Scalar, variation: Scalar) -> Scalar:
    return variation_factor(ids, SIZE_TRAIT, variation)


def stream_id(name: str) -> int:
    """The positive id of a named random stream. Renaming a behaviour that draws therefore changes its draws."""
    return zlib.crc32(name.encode()) >> 1 | 1


def uniform(seed: Scalar, id: Scalar, step: Scalar, stream: str) -> Scalar:
    """A random number in [0, 1)."""
    bird_hash = hash32(wrapping_add(id, seed))
    step_hash = hash32(wrapping_add(step, stream_id(stream)))
    return to_unit_float(hash32(bird_hash ^ step_hash))
