"""Shaders, meshes and textures in their smallest form, and the draw calls that use them.

`viewer/picture/device.js` uploads and runs these.
"""

import hashlib
import io
from collections.abc import Callable, Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from flock3d.graphics.gl.draw_call import Uniforms
from flock3d.graphics.gl.programs import Defines, tested_defines
from flock3d.graphics.gl.uniform_block import UniformBlock
from flock3d.web.picture.shaders import web_source
from flock3d.web.signals import narrowest, zigzag

Content = dict[str, Any]  # for the payload
Blend = Literal["none", "over", "premultiplied", "multiply"]
Depth = Literal["none", "test", "write"]  # "write" also tests

MAX_TEXTURE_SIDE = 4096  # texels, which even old phones allow
WEBP_EFFORT = 2  # of 6; more takes several times as long, and saves little
POSITION_STEPS = 2**15  # along a mesh's longest side
ATTRIBUTE_STEPS = {"in_normal": 2**-5, "in_color": 2**-9, "in_uv": 2**-11}


def quantized(values: ArrayLike, step: float) -> Content:
    """Rows, (N, K), as multiples of a step. Each column is stored as its differences, in zigzag encoding."""
    rows = np.asarray(values, float)
    multiples = np.rint((rows[:, None] if rows.ndim == 1 else rows) / step).astype(np.int64)
    codes = zigzag(np.diff(multiples, axis=0, prepend=0).T)
    return {"width": len(codes), "step": step, "codes": narrowest(codes)}


def split_columns(rows: NDArray[Any], widths: Mapping[str, int]) -> dict[str, NDArray[Any]]:
    """The attributes of interleaved vertices."""
    return dict(zip(widths, np.split(rows, np.cumsum(list(widths.values())), axis=1), strict=False))


def block_content(block: UniformBlock, values: Mapping[str, ArrayLike]) -> Content:
    """A uniform block's floats, and the index of each member's first."""
    record = np.zeros(1, block.dtype())
    for name, value in values.items():
        record[name] = value
    offsets = {name: field[1] // 4 for name, field in (record.dtype.fields or {}).items()}
    return {"floats": np.frombuffer(record.tobytes(), np.float32), "offsets": offsets}


class Assets:
    """Meshes and textures are known by their numbers. Each is stored once, however often it is added."""

    def __init__(self) -> None:
        self.shaders: dict[str, str] = {}  # by file name
        self.meshes: list[Content] = []
        self.textures: list[Content] = []
        self._numbers: dict[bytes, int] = {}

    def draw(
        self,
        shader: str,
        defines: Defines = (),
        *,
        fragment_shader: str | None = None,
        mesh: int | None = None,
        textures: Mapping[str, int] | None = None,
        uniforms: Uniforms | None = None,
        depth: Depth = "write",
        blend: Blend = "none",
        cull: bool = False,
        points: bool = False,
    ) -> Content:
        """A draw call. Without a mesh it draws quads or points. The shaders are named as for `DrawCall`."""
        fragment_shader = fragment_shader or shader
        files = [f"{shader}.vert", f"{fragment_shader}.frag"]
        self.shaders |= {name: web_source(name) for name in files}
        return {
            "shaders": files,
            "defines": [name for name in defines if name in tested_defines(shader, fragment_shader)],
            "mesh": mesh,
            "textures": dict(textures or {}),
            "uniforms": {name: _components(value) for name, value in (uniforms or {}).items()},
            "depth": depth,
            "blend": blend,
            "cull": cull,
            "points": points,
        }

    def mesh(self, attributes: Mapping[str, NDArray[Any]], faces: NDArray[Any], is_exact: bool = False) -> int:
        """Attributes are (V,) or (V, K), by their names in GLSL. Unless it `is_exact`, it is rounded past noticing."""

        def packed(name: str, values: NDArray[Any]) -> Content:
            reach = float(abs(values).max()) or 1.0
            if is_exact:
                return quantized(values, reach / 2**23)
            extent = float(np.ptp(values, axis=0).max()) or 1.0
            return quantized(values, max(ATTRIBUTE_STEPS.get(name, extent / POSITION_STEPS), reach / 2**23))

        def content() -> Content:
            columns = {name: packed(name, values) for name, values in attributes.items()}
            return {"attributes": columns, "faces": quantized(faces.reshape(-1, 3), 1)}

        return self._add(self.meshes, [*attributes.values(), faces], list(attributes), content)

    def image(
        self,
        pixels: NDArray[np.uint8],
        quality: int = 80,
        wraps: tuple[str, ...] = ("clamp", "clamp"),
        levels: int = 16,
        is_data: bool = False,
    ) -> int:
        """RGB or RGBA, with its first row at v = 0, and so many mipmaps. `is_data` keeps its channels apart."""

        def content() -> Content:
            image = Image.fromarray(pixels)
            if image.mode == "RGBA":  # channel by channel, or the colour under a low alpha would be lost
                image = Image.merge("RGBA", [_within_limit(channel) for channel in image.split()])
            image = _within_limit(image)
            file = io.BytesIO()
            if is_data:  # WebP always subsamples its chroma
                image.save(file, "JPEG", quality=quality, subsampling=0, optimize=True)
            else:
                image.save(file, "WEBP", quality=quality, alpha_quality=50, method=WEBP_EFFORT, exact=True)
            return {"kind": "image", "file": file.getvalue(), "wraps": wraps, "levels": levels}

        return self._add(self.textures, [pixels], (quality, wraps, levels, is_data), content)

    def table(self, values: NDArray[Any], channels: int) -> int:
        """Half floats in two or three dimensions, which are interpolated. A last axis holds any further channels."""
        size = (values.shape if channels == 1 else values.shape[:-1])[::-1]
        content = {"kind": "table", "size": size, "channels": channels, "values": values.astype(np.float16)}
        return self._add(self.textures, [values], channels, lambda: content)

    def poses(self, content: Content) -> int:
        self.textures.append({"kind": "poses", **content})
        return len(self.textures) - 1

    def _add(
        self, kind: list[Content], arrays: list[NDArray[Any]], options: object, make: Callable[[], Content]
    ) -> int:
        digest = hashlib.sha256(repr((options, [array.shape for array in arrays])).encode())
        for array in arrays:
            digest.update(array.tobytes())
        if digest.digest() not in self._numbers:
            self._numbers[digest.digest()] = len(kind)
            kind.append(make())
        return self._numbers[digest.digest()]


def _components(value: object) -> list[float]:
    """As `set_uniforms` takes a value: a matrix is for column vectors."""
    components: list[float] = np.asarray(value, float).ravel(order="F").tolist()
    return components


def _within_limit(image: Image.Image) -> Image.Image:
    return image.resize((min(image.width, MAX_TEXTURE_SIDE), min(image.height, MAX_TEXTURE_SIDE)))
