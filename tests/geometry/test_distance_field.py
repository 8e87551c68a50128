import numpy as np
import pytest

from flock3d.geometry.distance_field import PlaneEncoding, bake_distance_field

ENCODING = PlaneEncoding(normal_bits=6, distance_steps=16, max_distance=500)


class UnitSphere:
    bounds = np.array([[-1.0, -1, -1], [1, 1, 1]])

    def nearest(self, points, reach):
        radii = np.linalg.norm(points, axis=0)
        return radii - 1, points / radii


def test_a_cell_near_the_surface_holds_its_normal_and_its_signed_distance_rounded_down():
    field = bake_distance_field(UnitSphere(), 20_000, ENCODING)
    centers = field.origin[:, :, None, None] + (np.indices(field.cells.shape) + 0.5) * field.cell_size
    radii = np.linalg.norm(centers, axis=0)
    exact = (radii - 1) / field.cell_size
    near = np.abs(exact) < 2
    assert exact[near].min() < -1 < 1 < exact[near].max()

    shortfall = (exact - (field.cells >> 18) / 16)[near]
    assert -1e-9 < shortfall.min() < shortfall.max() < 1 / 16 + 1e-9
    normals = np.array([(field.cells >> shift & 63) / 31 - 1 for shift in (12, 6, 0)])
    assert normals[:, near] == pytest.approx((centers / radii)[:, near], abs=0.5 / 31 + 1e-9)
