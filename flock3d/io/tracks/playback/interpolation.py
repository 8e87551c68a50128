"""The birds of a frame, interpolated between the samples of their tracks."""

from collections.abc import Mapping

import numpy as np

from flock3d.behaviors.columns import Settling, State
from flock3d.behaviors.rng import trait
from flock3d.behaviors.wingbeat import WING_PHASE_PERIOD, effort_for, own_beat_frequency
from flock3d.engine.vectors import cross, left_of, length, normalize, reject, smoothstep
from flock3d.geometry.vectors import Indices, Scalars
from flock3d.scene.settings.species import Species
from flock3d.scene.world.box import Box
from flock3d.sim.birds import Birds
from flock3d.sim.recording.arrays import TrackArrays
from flock3d.sim.recording.channels import Channels

MAX_DRAWN_GAP_SECONDS = 1.0  # of screen time; an animal is drawn through a gap this short, though not measured there


def birds_at(
    tracks: TrackArrays, time: float, all_species: Mapping[str, Species], box: Box, playback_speed: float
) -> dict[str, Birds]:
    """The birds to draw, by species."""
    _, before, after, fractions = tracks.bracket(np.array([time]), MAX_DRAWN_GAP_SECONDS * playback_speed)
    fractions = fractions.astype(np.float32)
    species_names = np.array(tracks.species)[tracks.species_indices[tracks.track_indices[before]]]
    birds = {}
    for name, species in all_species.items():
        rows = species_names == name
        birds[name] = interpolate_birds(tracks, before[rows], after[rows], fractions[rows], time, species, box)
    return birds


def interpolate_birds(
    tracks: TrackArrays, before: Indices, after: Indices, fractions: Scalars, time: float, species: Species, box: Box
) -> Birds:
    """Each bird lies its fraction of the way from its sample in `before` to that in `after`."""

    def lerp(values: Scalars) -> Scalars:
        result: Scalars = values[..., before] + fractions * (values[..., after] - values[..., before])
        return result

    ids = tracks.ids[tracks.track_indices[before]]
    positions, velocities = (each.astype(np.float32) for each in tracks.interpolate(before, after, fractions, box))
    headings = normalize(lerp(tracks.headings), tracks.headings[:, before])
    ups = normalize(reject(lerp(tracks.ups), headings), lambda: cross(headings, left_of(headings)))
    if tracks.wings is None:  # invent a plausible motion, for the eye only
        wing_phases = trait(ids, 0) + own_beat_frequency(species.model.size, ids) * time
        efforts = effort_for(headings[1])
        slowness = smoothstep(0.8 * species.usual_speed, 0.3 * species.usual_speed, length(velocities))
        flare = slowness * (tracks.states[before] != State.FLYING)
        was_perched = tracks.states[before] == State.PERCHED
        will_be_perched = tracks.states[after] == State.PERCHED
        perched = was_perched * (1 - fractions) + will_be_perched * fractions
        settling = np.maximum(flare, Settling.FOLDED.value * perched)
    else:
        recorded_phases, recorded_efforts, recorded_settling = tracks.wings
        beats = (recorded_phases[after] - recorded_phases[before]) % WING_PHASE_PERIOD
        wing_phases = recorded_phases[before] + fractions * beats
        efforts = lerp(recorded_efforts)
        settling = lerp(recorded_settling)
    return Birds(
        ids=ids,
        positions=positions.T,
        velocities=velocities.T,
        headings=headings.T,
        ups=ups.T,
        states=tracks.states[before],
        wing_phases=(wing_phases % WING_PHASE_PERIOD).astype(np.float32),
        efforts=efforts,
        settling=settling,
        channels=_channels_at(tracks, before),
    )


def _channels_at(tracks: TrackArrays, samples: Indices) -> Channels:
    """Those that these birds have. They are not interpolated, since a value may be an id, a class or infinite."""
    channels = {name: values[samples] for name, values in tracks.channels.items()}
    return {name: values for name, values in channels.items() if not len(samples) or not np.isnan(values).all()}
