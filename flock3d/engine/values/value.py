# TEMPORARY: the whole file.
from flock3d.engine.values import (
    Mask,
    Scalar,
    Value,
    Vec,
    Vector,
    as_vector,
    cast,
    is_vector,
    merge_poison,
    observer,
    portable,
    vec,
)

any_poison = merge_poison
converted = cast
vector = as_vector
__all__ = ["Mask", "Scalar", "Value", "Vec", "Vector", "is_vector", "observer", "portable", "vec"]
