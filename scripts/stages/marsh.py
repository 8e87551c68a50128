"""The marsh's stage: meres among reed beds, with bare winter trees on the far shore."""

import numpy as np

from flock3d.engine.vectors import smoothstep
from flock3d.graphics.stage.baked import GROUND_TILES
from scripts.stages.clouds import Cumulus
from scripts.stages.images import Array, Images
from scripts.stages.land import Landscape
from scripts.stages.noise import FEATURES, blend, noise, scatter, tile_grid
from scripts.stages.vegetation import Form, Plants

CUMULUS = Cumulus(base=2.2, depth=0.26, cover=0.41, tile=8, extinction=4.5, clearing=30, offset=(20, 5), turn=0)
MERE_RADIUS = 430.0  # m, of the open water around the origin
SHOAL = (70, 170)  # x and z, m: where the bundled scenes' cameras stand, so that they have reeds in the foreground
REED_COLOR = (0.20, 0.145, 0.07)  # linear RGB
SEDGE_COLOR = (0.085, 0.085, 0.035)


def landscape() -> Landscape:
    """Baked from the water's level, so that its mirror image is exact."""
    return Landscape(0.0, 0.0, _height_at, _surface_at, _plants())


def ground_maps() -> Images:
    """A tile seen from above. Where the growth is below a half, there is water."""
    size = GROUND_TILES["marsh"] / FEATURES
    x, z = tile_grid(GROUND_TILES["marsh"], 2048)
    in_mere = smoothstep(1.5 * MERE_RADIUS, 0.7 * MERE_RADIUS, np.hypot(x, z))
    beds = noise(x, z, size, 2.3) + 0.7 - 2.6 * in_mere
    # Reeds colonize the shallows in ragged stands of all sizes. The middle of the mere is too deep for them.
    shallows = 0.55 * noise(z, x, size / 2, 3) - smoothstep(90, 40, np.hypot(x, z))
    shallows += 0.6 * smoothstep(190, 110, np.hypot(x - SHOAL[0], z - SHOAL[1]))
    islets = noise(x, z, size / 14, 1.6) + shallows - 2.1
    channels = 6 * abs(noise(z, x, size, 3.5)) - 0.35
    growth = np.minimum(np.maximum(beds, islets), channels)
    colors = blend(REED_COLOR, SEDGE_COLOR, smoothstep(0.6, 2.2, growth + noise(x, z, size / 3, 1.6)))
    colors *= np.exp(0.16 * noise(x, z, size / 20, 1.1))[..., None]
    return {"ground_albedo": np.sqrt(colors), "ground_growth": 0.5 + 0.5 * np.tanh(growth)}


def _height_at(x: Array, z: Array) -> Array:
    hills = 90 + 420 * smoothstep(-1.5, 2.2, noise(x, z, 3300, 3.4)) + 14 * abs(noise(x, z, 1100, 2.6))
    return hills * smoothstep(3000, 11_000, np.hypot(x, z))


def _surface_at(x: Array, z: Array) -> Array:
    colors = blend((0.03, 0.035, 0.022), (0.10, 0.11, 0.045), smoothstep(-0.4, 0.3, noise(x, z, 420, 2.2)))
    return np.column_stack([colors, np.ones(len(x))])


def _plants() -> list[Plants]:
    rng = np.random.default_rng(6)

    def plant(
        form: Form, count: int, radii: tuple[float, float], heights: tuple[float, float], rarity: float, color: Array
    ) -> Plants:
        """In copses, which are the smaller for a higher `rarity`."""
        x, z = scatter(rng, count, *radii)
        is_kept = noise(x, z, 130, 2.5) + 0.3 * rng.normal(size=count) > rarity
        roots = np.column_stack([x, _height_at(x, z), z])[is_kept]
        colors = color * rng.uniform(0.7, 1.3, (len(roots), 1))
        return Plants(form, roots, rng.uniform(*heights, len(roots)), colors)

    return [
        plant(Form.REEDS, 60_000, (480, 620), (1.6, 2.9), -0.8, np.array(REED_COLOR)),
        plant(Form.BUSH, 40_000, (700, 3200), (3, 10), 0.0, np.array([0.05, 0.05, 0.028])),
        plant(Form.BARE_TREE, 26_000, (820, 2600), (9, 21), 0.7, np.array([0.045, 0.038, 0.03])),
        plant(Form.TREE, 9000, (1500, 4000), (12, 22), 0.9, np.array([0.035, 0.045, 0.024])),
    ]
