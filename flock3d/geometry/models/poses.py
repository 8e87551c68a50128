"""The poses of rigid parts over time. F counts times, and P parts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.geometry.vectors import Rows


class Poses(NamedTuple):
    """Similarity transforms, each from offsets from a part's centre."""

    origins: NDArray[Any]  # (F, P, 3), where the centre is
    rotations: NDArray[Any]  # (F, P, 3, 3)
    scales: NDArray[Any]  # (F, P)

    @classmethod
    def join(cls, groups: Sequence["Poses"]) -> "Poses":
        """The parts of all, at the same times."""
        return cls(*(np.concatenate(arrays, axis=1) for arrays in zip(*groups, strict=True)))

    def placed(self, rotation: NDArray[Any], scale: float, translation: ArrayLike) -> "Poses":
        """Each followed by one more transform."""
        return Poses(scale * self.origins @ rotation.T + translation, rotation @ self.rotations, scale * self.scales)

    def matrices(self) -> NDArray[Any]:
        """(F, P, 4, 4), for column vectors."""
        matrices = np.tile(np.eye(4), (*self.scales.shape, 1, 1))
        matrices[..., :3, :3] = self.rotations * self.scales[..., None, None]
        matrices[..., :3, 3] = self.origins
        return matrices

    def bounds(self, half_sizes: Rows) -> tuple[NDArray[Any], NDArray[Any]]:
        """The low and high corners, each (F, P, 3), of axis-aligned boxes round the parts' own, (P, 3)."""
        reach = self.scales[..., None] * np.sum(np.abs(self.rotations) * half_sizes[:, None], axis=-1)
        return self.origins - reach, self.origins + reach


def nearest_rotations(matrices: NDArray[Any]) -> NDArray[Any]:
    """The orthogonal Procrustes solution for each of (…, 3, 3), without reflections."""
    left, _, right = np.linalg.svd(matrices)
    left[..., 2] *= np.sign(np.linalg.det(left @ right))[..., None]
    rotations: NDArray[Any] = left @ right
    return rotations
