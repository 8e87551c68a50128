"""The settings that suit recorded animals of some size and speed, whether they are played back or imitated."""

MIN_BIRD_SPEED = 3.0  # m/s; slower animals are not drawn as birds
PIGEON_WINGSPAN = 0.66  # m
MAX_MEADOW_DISTANCE = 60.0  # m from the camera; further off, a life-size pigeon is a speck
BIRD_SPACING = (0.8, 5.0)  # m to the nearest neighbour; within this range, the measures' default distances suit
LINKING_FACTOR = 3.0  # times the spacing, for animals outside that range
COLLISION_FACTOR = 0.2


def measure_distances(spacing: float, is_in_metres: bool = True) -> dict[str, float]:
    """The changes to the table `measures` for animals that keep this far from their nearest neighbours."""
    if not spacing or (is_in_metres and BIRD_SPACING[0] <= spacing <= BIRD_SPACING[1]):
        return {}
    return {
        "measures.linking_distance": LINKING_FACTOR * spacing,
        "measures.collision_distance": COLLISION_FACTOR * spacing,
    }
