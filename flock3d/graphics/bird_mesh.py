"""One mesh of a creature on the GPU, with its baked frames and a draw call for each pass."""

import moderngl
import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.base_color import BaseColorTexture
from flock3d.graphics.gl.buffers import VertexStream, interleave, release
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import TEXTURE_UNITS, ProgramCache
from flock3d.graphics.instancing.motion import MOTION_ATTRIBUTES
from flock3d.scene.creatures.creature import Piece

POSE_WIDTH_BITS = 12  # log2 of a pose texture's width; shared with the shaders


def pose_texture(gl: Context, piece: Piece) -> moderngl.Texture:
    """A vertex animation texture: a texel for each frame of each vertex, with its position and its 24-bit normal."""
    normal_bytes = np.rint(127.5 + 127.5 * piece.pose_normals)
    packed_normals = (normal_bytes @ np.array([1, 2**8, 2**16], np.float32)).ravel()
    count = len(packed_normals)
    width = 1 << POSE_WIDTH_BITS
    height = (count + width - 1) // width
    texels = np.zeros((height * width, 4), np.float32)
    texels[:count, :3] = piece.poses.reshape(-1, 3)
    texels[:count, 3] = packed_normals
    texture = gl.texture((width, height), 4, texels, dtype="f4")
    texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
    return texture


class BirdMesh:
    def __init__(
        self, gl: Context, programs: ProgramCache, piece: Piece, base_color: BaseColorTexture, motions: moderngl.Buffer
    ) -> None:
        self.two_sided = piece.two_sided
        self.triangles = len(piece.faces)
        self.vertex_count = 3 * self.triangles
        self.base_color = base_color
        self._poses = pose_texture(gl, piece)
        self._vertices = gl.buffer(interleave(piece.uvs, piece.colors))
        self._indices = gl.buffer(np.ascontiguousarray(piece.faces, np.uint32))
        stream = VertexStream(self._vertices, {"in_uv": 2, "in_color": 4})
        self.shaded = DrawCall(programs, "birds/mesh", stream, indices=self._indices)
        self.planar_shadow = DrawCall(programs, "birds/planar_shadow", stream, indices=self._indices)
        self.depth = DrawCall(programs, "birds/depth", stream, indices=self._indices, fragment_shader="scenery/depth")
        self.silhouette = DrawCall(
            programs, "birds/silhouette", stream, indices=self._indices, fragment_shader="scenery/depth"
        )
        instances = VertexStream(motions, MOTION_ATTRIBUTES, per_instance=True)
        self.aovs = DrawCall(
            programs, "aovs/bird_mesh", stream, instances, indices=self._indices, fragment_shader="aovs/surface"
        )

    def bind_textures(self) -> None:
        self._poses.use(TEXTURE_UNITS["poses"])
        self.base_color.bind()

    def release(self) -> None:
        release(self.shaded, self.planar_shadow, self.depth, self.silhouette, self.aovs)
        release(self._poses, self._indices, self._vertices)
