"""What the birds heed and want."""

from typing import Literal

from flock3d.scene.declaration import Section, Vector, setting
from flock3d.scene.settings.kinds import ANYWHERE, point, radius, weighting


class Rule(Section):
    enabled: bool = setting(True, "Switches the rule on or off.")
    weight: float = weighting(1.0, "How strongly the rule steers.")
    radius: float

    @property
    def strength(self) -> float:
        return self.weight if self.enabled else 0.0

    @property
    def reach(self) -> float:
        """How far the neighbour pass has to look for this rule, in metres."""
        return self.radius if self.strength else 0.0


class Cohesion(Rule):
    radius: float = radius(9.0, "Birds this close are flown toward.", 20)
    whole_flock: bool = setting(
        False,
        "The classic mistake: steer toward the whole flock's centre, which collapses it into one ball.",
        "to whole flock",
    )


class Alignment(Rule):
    radius: float = radius(6.0, "Birds this close have their velocity matched.", 20)


class Separation(Rule):
    radius: float = radius(2.5, "Birds this close are avoided.", 8)


class Goal(Section):
    weight: float = weighting(0.0, "How strongly the flock is drawn to the heading position.")
    position: Vector = point((0.0, 14.0, 0.0), "The point that the flock heads for.")


class Perching(Section):
    stop_mode: bool = setting(False, "Birds land on the branches.")
    radius: float = radius(4.0, "A bird this close to a branch claims a perch on it.", 15, "landing radius")
    attraction: float = weighting(
        1.0, "How strongly stop mode draws the flock to the trees. At 0 only passing birds land."
    )
    min_rest: float = setting(6.0, "The shortest stay on a perch.", unit="s", within=(0, 86_400), slider=(0, 30))
    takeoff_rate: float = setting(
        0.05, "The chance of leaving each second, once rested.", unit="/s", within=(0, 100), slider=(0, 1)
    )


class Perception(Section):
    neighbors: Literal["radius", "nearest", "adaptive"] = setting(
        "radius",
        "Whom cohesion and alignment heed: all within their radii, the nearest few at any distance, "
        "or all within a radius that each bird adapts to the crowd.",
    )
    nearest: int = setting(7, 'How many are heeded with "nearest".', within=(1, 64), slider=(1, 24))
    wanted: int = setting(7, 'How many a bird aims to have in sight with "adaptive".', within=(1, 1000), slider=(1, 40))
    max_radius: float = radius(20.0, 'The farthest that a lone bird looks with "adaptive".', 60)
    blind_angle: float = setting(
        0.0,
        "The full cone behind a bird in which it sees nobody. Separation ignores it.",
        unit="°",
        within=(0, 360),
        slider=(0, 360),
    )


class Avoidance(Section):
    method: Literal["steer", "field"] = setting(
        "steer", "Steer past what lies on the course, or be pushed away by all that is near.", "avoidance"
    )


class Leader(Section):
    mode: Literal["off", "path", "wander", "keyboard"] = setting(
        "off", "Makes the first bird a leader that flies the waypoints, roams, or obeys the keys A, D, W and X."
    )
    weight: float = weighting(1.0, "How strongly the others follow.")
    distance: float = setting(
        9.0, "How far behind it they aim, on average.", unit="m", within=(0, 1000), slider=(0, 20)
    )
    waypoints: tuple[Vector, ...] = setting(
        ((-17.0, 9.0, -17.0), (17.0, 17.0, -17.0), (17.0, 9.0, 17.0), (-17.0, 17.0, 17.0)),
        "The path, flown in a loop.",
        unit="m",
        within=ANYWHERE,
        slider=(-50, 50),
        most=1000,
    )
    turn: float = setting(0.0, "What the keys hold: -1 is left and 1 is right.", within=(-1, 1), in_panel=False)
    climb: float = setting(0.0, "What the keys hold: -1 is down and 1 is up.", within=(-1, 1), in_panel=False)


class Roost(Section):
    weight: float = weighting(0.0, "How firmly the flock keeps to the air over its roost.", "roost weight")
    position: Vector = point((0.0, 13.0, 0.0), "Above the middle of the roost, at the height that the birds prefer.")
    radius: float = radius(18.0, "Beyond this, birds turn back.", 300)
    swell: float = setting(
        0.0, "How far the preferred height rises and falls, in slow waves.", unit="m", within=(0, 1000), slider=(0, 40)
    )
    gathering: float = weighting(
        0.0, "A faint pull toward the whole flock's centre, which keeps a huge flock in one piece."
    )


class Scare(Section):
    active: bool = setting(False, "Birds flee the line. The window sets this while C is held.", in_panel=False)
    position: Vector = setting((0.0, 13.0, 0.0), "A point on the line.", unit="m", within=(-1e7, 1e7), in_panel=False)
    direction: Vector = setting(
        (0.0, 0.0, 0.0), "Of the line; all 0 for just the point.", within=(-1, 1), in_panel=False
    )
    radius: float = radius(6.0, "Birds this close to the pointer's ray flee it while C is held.", 40, "scare radius")


class Steering(Section):
    """The tables of a scene that belong to behaviours."""

    cohesion: Cohesion = setting(Cohesion(), "Steer toward the neighbours' mean position.")
    alignment: Alignment = setting(Alignment(), "Steer toward the neighbours' mean velocity.")
    separation: Separation = setting(Separation(), "Steer away from neighbours that are too close.")
    perception: Perception = setting(Perception(), "Which flockmates a bird heeds.")
    leader: Leader = setting(Leader(), "A bird that the others follow.")
    roost: Roost = setting(Roost(), "A place that the flock wheels over.")
    avoidance: Avoidance = setting(Avoidance(), "How birds keep clear of obstacles, trunks and posts.")
    goal: Goal = setting(Goal(), "A point that the flock is drawn toward.", "heading position")
    scare: Scare = setting(Scare(), "A line that the birds flee.")
    perching: Perching = setting(Perching(), "Stop mode: landing, resting and taking off.")
