"""A species as the page draws it: its meshes at each level of detail, their baked clips, and its silhouettes."""

from dataclasses import replace

import numpy as np

from flock3d.geometry import glyphs
from flock3d.geometry.mesh import WHITE, is_cutout
from flock3d.graphics.gl.programs import Defines
from flock3d.graphics.stage.stage import Stage
from flock3d.scene.creatures import load_model
from flock3d.scene.creatures.creature import Piece
from flock3d.scene.settings.model import Model
from flock3d.scene.world.page import Page
from flock3d.web.picture.assets import Assets, Content, quantized
from flock3d.web.picture.baker import baker
from flock3d.web.picture.props import base_color

POSE_TOLERANCE = 0.0006  # wingspans, as the root mean square error of a coordinate
NORMAL_WEIGHT = 0.012  # wingspans that an error of 1 in a normal counts as


def creature_content(assets: Assets, model: Model, stage: Stage, tiers: dict[str, Defines]) -> Content:
    creature = load_model(model)
    uniforms, silhouettes = baker().measure(creature)

    def piece_content(piece: Piece) -> Content:
        if stage.name == "plain" and not is_cutout(piece.texture):  # paint replaces its colours
            piece = replace(piece, texture=WHITE)
        mesh = assets.mesh({"in_uv": piece.uvs, "in_color": piece.colors}, piece.faces)
        textures = {"poses": assets.poses(compressed_poses(piece)), "base_color": base_color(assets, piece)}
        material = {**uniforms, "two_sided": piece.two_sided}
        shaded = {
            tier: assets.draw(
                "birds/mesh", defines, mesh=mesh, textures=textures, uniforms=material, cull=not piece.two_sided
            )
            for tier, defines in tiers.items()
        }
        shadow = assets.draw(
            "birds/planar_shadow", tiers["coarse"], mesh=mesh, textures=textures, uniforms=uniforms, blend="multiply"
        )
        return {"shaded": shaded, "shadow": shadow}

    return {
        "levels": [[piece_content(piece) for piece in level] for level in creature.levels],
        "triangles": [sum(len(piece.faces) for piece in level) for level in creature.levels],
        "longestSide": max(creature.longest_side, 1),
        # Each clip's first frame, its frames, its cycles for each wingbeat, and its cycles for each second.
        "clips": [(clip.first, clip.count, clip.pace(model.size, 0)[0], clip.clock_rate) for clip in creature.clips],
        "sprites": assets.draw(
            "birds/sprite",
            tiers["fine"],  # which leaves the margin that multisampling needs
            textures={"silhouettes": assets.table(silhouettes, 1)},
            uniforms=uniforms,
            depth="test",
            blend="over",
            points=True,
        ),
        "contactShadows": assets.draw("birds/contact_shadow", depth="test", blend="over"),
    }


def compressed_poses(piece: Piece) -> Content:
    """The frames as a low-rank product: each is a weighted sum of a few shapes, which hold positions and normals."""
    values = np.concatenate([piece.poses, NORMAL_WEIGHT * piece.pose_normals], axis=2).astype(float)  # (V, F, 6)
    vertex_count, frame_count, _ = values.shape
    frames = values.transpose(1, 0, 2).reshape(frame_count, -1)
    energies, weights = np.linalg.eigh(frames @ frames.T)  # the weakest first
    dropped = np.cumsum(energies) < POSE_TOLERANCE**2 * frames.size
    weights = weights[:, ~dropped][:, ::-1]
    # The rounding of each shape reaches a frame by its weight, so the frame with the largest weights sets the step.
    step = np.sqrt(12) * POSE_TOLERANCE / np.linalg.norm(weights, axis=1).max(initial=1e-9)
    shapes = (weights.T @ frames).reshape(-1, 6)  # (rank * V, 6)
    return {
        "vertices": vertex_count,
        "frames": frame_count,
        "weights": quantized(weights, 2**-14),
        "shapes": quantized(shapes, float(step)),
    }


def letter_content(assets: Assets, page: Page, defines: Defines) -> Content:
    distinct, cells = np.unique(list(page.letters), return_inverse=True)
    atlas = glyphs.atlas(distinct.tolist())
    textures = {"atlas": assets.image(np.asarray(atlas.convert("RGB")), levels=5)}
    uniforms = {"atlas_columns": atlas.width / glyphs.CELL}
    return {
        "draw": assets.draw(
            "notebook/letter", defines, textures=textures, uniforms=uniforms, depth="test", blend="over"
        ),
        "cells": cells.astype(np.uint32),
        "size": glyphs.CELL_EMS * page.em,
    }
