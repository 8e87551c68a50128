"""Integer hashes, from which formulas make random numbers. They take values or plain integer arrays."""

from flock3d.engine.values import Scalar
from flock3d.engine.values.integers import wrapping_multiply


def hash32(bits: Scalar) -> Scalar:
    """A 32-bit hash in which each input bit affects every output bit. The constants are Wellons's "lowbias32"."""
    for shift, factor in ((16, 0x7FEB352D), (15, 0x846CA68B), (16, 1)):
        shifted = (bits >> shift) & ((1 << (32 - shift)) - 1)  # a logical shift, of a signed integer
        bits = wrapping_multiply(bits ^ shifted, factor)
    return bits


def to_unit_float(bits: Scalar) -> Scalar:
    """A number in [0, 1), from the upper 24 of 32 bits."""
    return ((bits >> 8) & 0xFFFFFF) * 2.0**-24
