"""The files that a model names: buffers, materials and textures. Only those in its own folder are ever read."""

import io
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flock3d.core.errors import Flock3DError
from flock3d.core.files import check_readable, exists
from flock3d.geometry.models import MOST_MEGABYTES
from flock3d.geometry.models.revisions import revision_of

MOST_TRIANGLES = 2_000_000
MOST_TEXTURES = 64
LARGEST_TEXTURE = 8192  # pixels a side
DRAWN_TEXTURE = 2048  # pixels a side; a larger one is shrunk to this
PICTURES = ("PNG", "JPEG", "WEBP", "BMP", "TGA", "TIFF", "GIF", "DDS")  # not EPS, which Pillow would run
UNREADABLE = "is not a readable PNG, JPEG or other common picture"


def check_triangles(count: float) -> None:
    if count > MOST_TRIANGLES:
        raise Flock3DError(f"it has over {MOST_TRIANGLES:,} triangles, which is the limit; decimate it first")


def check_corners(faces: NDArray[Any], vertices: int) -> None:
    if not 0 <= faces.min() <= faces.max() < vertices:
        raise Flock3DError("a triangle names a vertex that is not there")


class Assets:
    """trimesh passes over what it cannot find in silence, so this keeps remarks on it."""

    def __init__(self, model: Path) -> None:
        self.remarks: list[str] = []
        self.refusal: Flock3DError | None = None
        self._folder, self._revision = model.parent.resolve(), revision_of(model)
        self._textures: dict[tuple[int, int, bool], NDArray[np.uint8] | None] = {}
        self._images: dict[str, Image.Image | None] = {}  # kept, so that their ids stay their own

    def get(self, name: str) -> bytes:
        for path in self._candidates(name):
            self._revision.depend_on(path)
            if exists(path) and path.resolve().is_relative_to(self._folder):
                try:
                    check_readable(path, MOST_MEGABYTES)
                except Flock3DError as error:
                    self.refusal = error
                    raise
                data = path.read_bytes().removeprefix(BOM_UTF8)
                if path.suffix.lower() not in (".bin", ".mtl"):
                    self.opened(data, name)  # for its remark
                return data
        self.remark(f"{name.strip()[-100:]} is not in the model's folder")
        raise FileNotFoundError(name)

    __getitem__ = get

    def remark(self, text: str) -> None:
        self.remarks += [text] * (text not in self.remarks)

    def image(self, name: str) -> Image.Image | None:
        if name not in self._images:
            with suppress(FileNotFoundError):
                self._images[name] = self.opened(self.get(name), name)
        return self._images.get(name)

    def texture(self, image: Any, mask: Any = None, opaque: bool = False) -> NDArray[np.uint8] | None:
        """RGBA pixels, the same array for the same images; None for no image, or one that cannot be read."""
        if (key := (id(image), id(mask), opaque)) not in self._textures and image is not None:
            if len(self._textures) >= MOST_TEXTURES:
                raise Flock3DError(f"it has over {MOST_TEXTURES} textures, which is the limit")
            colors, cut_out = self._decoded(image), self._decoded(mask) if mask else None
            if colors and (opaque or cut_out):
                band = cut_out and (cut_out.getchannel("A") if mask.has_transparency_data else cut_out.convert("L"))
                colors.putalpha(band.resize(colors.size) if band else 255)
            self._textures[key] = np.asarray(colors) if colors else None
        return self._textures.get(key)

    def _decoded(self, image: Image.Image) -> Image.Image | None:
        if max(image.size) > LARGEST_TEXTURE:
            raise Flock3DError(f"a texture is {image.width}x{image.height}; the limit is {LARGEST_TEXTURE} a side")
        whole = None
        with suppress(OSError, SyntaxError, ValueError):
            whole = image.convert("RGBA") if image.format in (*PICTURES, "MPO") else None
        if whole is None:
            self.remark(f"a texture {UNREADABLE}")
            return None
        size = (min(image.width, DRAWN_TEXTURE), min(image.height, DRAWN_TEXTURE))
        # Band by band, or the colours under a cut-out would be lost and show as a dark fringe.
        return Image.merge("RGBA", [band.resize(size, Image.Resampling.BOX) for band in whole.split()])

    def opened(self, data: bytes, name: str) -> Image.Image | None:
        """Only the head of the picture is read."""
        try:
            return Image.open(io.BytesIO(data), formats=PICTURES)
        except Image.DecompressionBombError:
            self.refusal = Flock3DError(f"{name} is over the limit of {LARGEST_TEXTURE} pixels a side")
        except OSError:
            self.remark(f"{name} {UNREADABLE}")
        return None

    def _candidates(self, name: str) -> list[Path]:
        """As written, and then as models come from other machines: with a path that is gone, or in another case."""
        written = [PureWindowsPath(each.strip().strip('"')) for each in (name, unquote(name))]
        # An OBJ material may put options before the name.
        endings = {each.name.lower() for each in written} | {name.strip().rpartition(" ")[2].lower()}
        nearby = (path for pattern in ("*", "[Tt]extures/*") for path in sorted(self._folder.glob(pattern)))
        relative = [self._folder.joinpath(*each.parts) for each in written if not each.anchor]
        return relative + [path for path in nearby if path.name.lower() in endings]
