"""The random numbers of `behaviors/rng.py`, one at a time."""

import numpy as np

from kernels.jit import inlined

WORD_MASK = 2**32 - 1


@inlined
def uniform(seed: int, id: int, step: int, stream: int) -> float:
    bits = _hash32(_hash32(id + seed) ^ _hash32(step + stream))
    return np.float64(bits >> 8) * 2.0**-24


@inlined
def _hash32(bits: int) -> int:
    bits &= WORD_MASK
    bits = (bits ^ bits >> 16) * 0x7FEB352D & WORD_MASK
    bits = np.int64(np.uint64(bits ^ bits >> 15) * np.uint64(0x846CA68B)) & WORD_MASK  # type: ignore[assignment]
    return bits ^ bits >> 16
