"""Creatures: models fitted to a wingspan of 1, with their animation clips baked into frames."""

from flock3d.scene.creatures.loading import bundled_models, clip_names, load_model, wingbeats_per_cycle

__all__ = ["bundled_models", "clip_names", "load_model", "wingbeats_per_cycle"]
