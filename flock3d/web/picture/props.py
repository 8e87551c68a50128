"""The draw calls for one piece of an imported mesh."""

from flock3d.geometry.mesh import Mesh, is_cutout
from flock3d.graphics.gl.programs import Defines
from flock3d.graphics.passes.props import CLIP_HEIGHT
from flock3d.graphics.passes.shadow_maps import Matrix
from flock3d.graphics.stage.stage import UNBOUNDED
from flock3d.web.picture.assets import Assets, Content


def piece_mesh(assets: Assets, piece: Mesh) -> int:
    attributes = {"in_position": piece.positions, "in_normal": piece.normals}
    return assets.mesh(attributes | {"in_uv": piece.uvs, "in_color": piece.colors}, piece.faces)


def piece_draws(
    assets: Assets, piece: Mesh, mesh: int, defines: Defines, matrix: Matrix, to_map: Matrix, is_ground: bool
) -> tuple[Content, Content]:
    """Shaded, and into the shadow map."""
    textures = {"base_color": base_color(assets, piece)}
    uniforms = {"model_matrix": matrix, "clip_height": -UNBOUNDED if is_ground else CLIP_HEIGHT}
    cutout = ("ALPHA_TEST",) * is_cutout(piece.texture)
    return (
        assets.draw("scenery/prop", defines, mesh=mesh, textures=textures, uniforms=uniforms),
        assets.draw("scenery/depth", cutout, mesh=mesh, textures=textures, uniforms={"to_map": to_map @ matrix}),
    )


def base_color(assets: Assets, mesh: Mesh) -> int:
    return assets.image(mesh.texture, wraps=mesh.wraps, levels=6)
