"""`Vec`: three values, and broadcasting functions of scalars over them."""

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from flock3d.engine.dtypes import FLOAT
from flock3d.engine.errors import FormulaError
from flock3d.engine.values.aliasing import check_unaliased
from flock3d.engine.values.casting import promote
from flock3d.engine.values.dispatch import DuckArray
from flock3d.engine.values.observing import notify, observer
from flock3d.engine.values.scalar import Scalar, Value, is_vector

Vector = Any  # a Vec; Any for the same reason as Scalar


class Vec(DuckArray):
    """Three values of one dtype."""

    __slots__ = ("_components",)

    def __init__(self, x: Scalar, y: Scalar, z: Scalar) -> None:
        is_promoted = type(x) is type(y) is type(z) is Value and x.dtype is y.dtype is z.dtype
        self._components: tuple[Scalar, ...] = (x, y, z) if is_promoted else tuple(promote(x, y, z))

    def __repr__(self) -> str:
        return f"vec{self._components}"

    def __iter__(self) -> Iterator[Scalar]:
        return iter(self._components)

    def __len__(self) -> int:
        return 3

    def __getitem__(self, axis: int | slice) -> Any:
        if not isinstance(axis, slice):
            return self._components[axis]
        components = self._components[axis]
        return Vec(*components) if len(components) == 3 else _Slice(components)

    x = property(lambda self: self[0])
    y = property(lambda self: self[1])
    z = property(lambda self: self[2])

    def copy(self) -> "Vec":
        copied = object.__new__(Vec)
        copied._components = self._components
        return copied

    def _assign(self, result: "Vec") -> "Vec":
        """Assign in place, as numpy does. A constant is rebound instead, since it may be a global that rows share."""
        if all(component.is_constant for component in self):
            check_unaliased(self)
            return result
        self._components = result._components
        return self


class _Slice(tuple[Scalar, ...]):
    """Fewer than three components. They can be unpacked, but a tuple's operators would not mean what an array's do."""

    def _raise(self, _: object) -> NoReturn:
        raise FormulaError(
            "arithmetic cannot be done on a slice of a vector; write flock3d.vec(v.x, 0, v.z) or the like"
        )

    __add__ = __radd__ = __mul__ = __rmul__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _raise


def vec(x: Scalar, y: Scalar, z: Scalar) -> Vector:
    """A vector of three numbers, each of which is plain or computed from a bird."""
    if any(type(component) is Value for component in (x, y, z)):
        return Vec(x, y, z)
    return Vec(*promote(x, y, z, at_least=FLOAT))


def as_vector(given: Any) -> Vector:
    """A sequence as a `Vec`; a scalar as a tuple of three of itself."""
    if type(given) is Vec:
        return given
    if not is_vector(given):
        return (given,) * 3
    if len(given) != 3:
        raise FormulaError(f"a vector has three components, and this has {len(given)}; write flock3d.vec(x, y, z)")
    return Vec(*given)


def elementwise(function: Callable[..., Scalar], *operands: Any) -> Any:
    """Call a function of scalars, once for each component if any operand is a vector."""
    for operand in operands:
        if type(operand) is not Value and is_vector(operand):
            by_axis = zip(*map(as_vector, operands), strict=True)
            return Vec(*(elementwise(function, *components) for components in by_axis))
    result = function(*operands)
    return notify(result, operands) if observer.get() else result
