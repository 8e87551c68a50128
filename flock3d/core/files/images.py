"""Reading a user's picture with OpenImageIO, which knows floats and deep colour."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from flock3d.core.errors import Flock3DError

if TYPE_CHECKING:
    from OpenImageIO import ImageSpec

TIFF_LAB = (8, 9, 10)  # photometric interpretations


def read_image(
    path: Path, check_size: Callable[[Path, int, int], None], damaged: Callable[[Path, str], Flock3DError]
) -> tuple[NDArray[np.float32], "ImageSpec"]:
    """The pixels as they are stored, (rows, columns, 3 or 1), and the file's header. Whole numbers become 0 to 1.

    `check_size` gets the width and the height before any pixel is read. `damaged` makes the error for a reason.
    """
    import OpenImageIO

    OpenImageIO.attribute("imageinput:strict", 1)  # or a JPEG that is cut short would be filled in with grey
    OpenImageIO.attribute("try_all_readers", 0)  # a file is read only as what its name says
    config = OpenImageIO.ImageSpec()
    config.attribute("oiio:UnassociatedAlpha", 1)  # or some formats' colours would be multiplied by their alpha
    image = OpenImageIO.ImageInput.open(str(path), config)
    if image is None:
        raise damaged(path, OpenImageIO.geterror())
    try:
        spec = image.spec().copy()
        check_size(path, spec.width, spec.height)
        if spec.get_int_attribute("tiff:PhotometricInterpretation") in TIFF_LAB:  # it would be converted wrongly
            raise Flock3DError(f"{path} is in Lab colour; save it as RGB")
        pixels = image.read_image(0, 0, 0, 3 if spec.nchannels >= 3 else 1, "float")
        if pixels is None or image.has_error:
            raise damaged(path, image.geterror())
    finally:
        image.close()
    return pixels, spec


def is_linear(spec: "ImageSpec") -> bool:
    """A picture of floats holds linear light, and any other holds display colours."""
    import OpenImageIO

    return spec.format.basetype in (OpenImageIO.HALF, OpenImageIO.FLOAT)
