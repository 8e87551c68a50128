"""Everything in a scene that stands still."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from flock3d.engine.table import Table
from flock3d.geometry.vectors import UP, Indices, Mask, Scalars, Vectors, column, columns, length
from flock3d.scene.settings import Scene
from flock3d.scene.settings.place import MeshSettings, Obstacle, Pole, Text, Tree, WorldSettings
from flock3d.scene.settings.species import FLOCK, Species, species_of
from flock3d.scene.world import trees
from flock3d.scene.world.box import Box
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.colliders import Colliders
from flock3d.scene.world.curves import Line, line_of
from flock3d.scene.world.figures import Figures, figures_of
from flock3d.scene.world.mesh_perches import perches_on
from flock3d.scene.world.page import Page, Writing, lay_out, read_writing
from flock3d.scene.world.perches import STANDING_HEIGHT, Perches, perches_along, thinned
from flock3d.scene.world.props import Prop, Shape, shape_of
from flock3d.scene.world.solids import Solids
from flock3d.scene.world.trees import Stock

ROOM = 0.1  # wingspans round the middle of a sitting bird
POLE_RADIUS = 0.07  # m
POST_RADIUS = 0.13  # m


@dataclass(frozen=True, eq=False)
class World:
    box: Box
    branches: Branches  # of every tree and pole
    posts: Branches  # hold the poles up; nobody sits on them
    trees: tuple[Branches, ...]
    stocks: tuple[Stock, ...]  # one for each tree
    obstacles: Solids
    solids: Solids  # the obstacles, trunks and posts, and in a wrapped world their repeats just beyond the seams
    props: tuple[Prop, ...]  # the meshes
    page: Page | None  # with a page, perch n is the home of letter n, and there are no others
    perches: Perches
    ledges: Branches  # what the perches lie on: the branches, and then a point for each perch on a mesh
    roosts: Vectors  # (3, R) m, the middle of the perches of each tree, pole or mesh
    roost_radii: Scalars  # (R,) m, out to its farthest perch
    roost_of_perch: Indices  # (P,) indices into the roosts
    wingspan: float  # m, of the birds that the perches are laid out for
    unreachable_perches: int = 0  # left out of `perches` for being in an obstacle or outside the box
    figures: Figures = field(default_factory=dict)
    source: tuple[object, ...] = ()  # all that the rest was built from

    def curve_of(self, species: Species) -> Line | None:
        return line_of(species.curve, self.figures.get(("curve", species.curve.file)), self.box)

    def spots_of(self, species: Species) -> Table | None:
        return self.figures[species.formation.figure] if species.formation.figure else None

    @property
    def homes(self) -> dict[str, Perches]:
        """For a species whose birds each have a perch of their own, those perches. They settle its count."""
        return {FLOCK: self.perches} if self.page else {}

    @property
    def boughs(self) -> list[Solids]:
        return [trees.boughs_of(wood) for wood in self.trees]

    @cached_property
    def avoided(self) -> list[Prop]:
        return [prop for prop in self.props if prop.settings.avoid]

    @cached_property
    def firm(self) -> Colliders:
        """What no bird is ever in. One may start in a bough, since takes of the first release do; it then flies out."""
        return Colliders([self.solids] * bool(len(self.solids)) + self.avoided)

    @cached_property
    def colliders(self) -> Colliders:
        return Colliders([*self.firm.members, *self.boughs])

    def seat_height(self, wingspan: float) -> float:
        """How far above a perch's position the middle of a bird of another size is, m."""
        return 0.0 if self.page else STANDING_HEIGHT * (wingspan - self.wingspan)

    def free_perches(self, claimed: Indices) -> Indices:
        """All the others. A negative number is no perch."""
        is_free = np.ones(len(self.perches), bool)
        is_free[claimed[claimed >= 0]] = False
        return np.flatnonzero(is_free)

    def holds(self, points: Vectors, margin: float = 0.0) -> Mask:
        """Which points are within the walls and outside every solid and mesh, by at least the margin."""
        return ~(self.box.past_walls(points, margin) | self.firm.touch(points, margin))


def build_world(scene: Scene, before: World | None = None) -> World:
    """The world `before` stays if nothing in it has changed. Otherwise the files that it read are kept."""
    writing = before.page.writing if before and before.page else None
    if not (writing and writing.file == scene.text.file):
        writing = read_writing(scene.text.file) if scene.text.file else None
    wingspan = max(each.model.size for name, each in species_of(scene).items() if name == FLOCK or not each.hunts)
    kept = {prop.settings.path: prop.shape for prop in before.props} if before else {}
    meshes = tuple((each, kept.get(each.path) or shape_of(each.path)) for each in scene.meshes)
    figures = figures_of(species_of(scene).values(), before.figures if before else {})
    source = (scene.world, scene.trees, scene.poles, scene.obstacles, meshes, wingspan, scene.text, writing)
    if before and before.source == source:
        return before if before.figures == figures else replace(before, figures=figures)
    return replace(_build(*source), source=source, figures=figures)


@lru_cache(maxsize=8)
def _build(
    settings: WorldSettings,
    tree_list: tuple[Tree, ...],
    poles: tuple[Pole, ...],
    obstacles: tuple[Obstacle, ...],
    meshes: tuple[tuple[MeshSettings, Shape], ...],
    wingspan: float,
    text: Text,
    writing: Writing | None,
) -> World:
    box = Box.of(settings)
    stands = [_tree(tree, wingspan) for tree in tree_list] + [_pole(pole, wingspan) for pole in poles]
    ends = [end for pole in poles for end in (pole.start, pole.end)]
    posts = Branches.from_table([(x, min(y, 0), z, x, y + 0.2, z, POST_RADIUS, POST_RADIUS) for x, y, z in ends])
    uprights = [(wood, 0) for wood, _ in stands[: len(tree_list)]] + [(posts, index) for index in range(len(posts))]
    capsules = [_capsule(obstacle) for obstacle in obstacles]
    solids = Solids.from_table(capsules + [(*wood.starts[i], wood.ends[i, 1], wood.radii[i]) for wood, i in uprights])
    bare = World(
        box=box,
        branches=Branches.join(wood for wood, _ in stands),
        posts=posts,
        trees=tuple(wood for wood, _ in stands[: len(tree_list)]),
        stocks=tuple(trees.stock_of(tree, wood) for tree, (wood, _) in zip(tree_list, stands, strict=False)),
        obstacles=Solids.from_table(capsules),
        solids=solids.with_repeats(box),
        props=tuple(Prop(*each, box) for each in meshes),
        page=None,
        perches=Perches.join([]),
        ledges=Branches.join([]),
        roosts=columns([]),
        roost_radii=np.zeros(0, np.float32),
        roost_of_perch=np.zeros(0, int),
        wingspan=wingspan,
    )
    if writing:
        page = lay_out(writing, text.size, box, bare.solids)
        return replace(bare, page=page, perches=page.homes)
    # No branch lies in the plane of a flat world.
    if box.flat:
        return bare
    for prop in (each for each in bare.props if each.settings.perches):
        seats = perches_on(prop, Colliders([*dict.fromkeys([*bare.colliders.members, prop])]), box, wingspan)
        stands.append((Branches.from_table(np.vstack([seats.positions] * 2 + [0 * seats.positions[:2]]).T), seats))
    return _with_perches(bare, stands, wingspan) if stands else bare


def _with_perches(bare: World, stands: list[tuple[Branches, Perches]], wingspan: float) -> World:
    firsts = np.cumsum([0] + [len(wood) for wood, _ in stands])
    perches = Perches.join(
        replace(seats, branches=seats.branches + first) for (_, seats), first in zip(stands, firsts, strict=False)
    )
    within_seams = (bare.box.wrapped(perches.positions) == perches.positions).all(axis=0)
    outside = ~within_seams | bare.box.past_walls(perches.positions, 0.5 * wingspan)
    covered = Colliders([bare.obstacles]).touch(perches.positions, 0.5 * wingspan)
    covered |= Colliders(bare.avoided).touch(perches.positions, ROOM * wingspan)
    is_clear = ~(outside | covered | Colliders([bare.solids]).touch(perches.positions, 0.5 * wingspan))
    for boughs in bare.boughs:
        is_clear &= boughs.clearance(perches.positions) >= ROOM * wingspan
    perches = thinned(perches.take(is_clear), wingspan, len(perches))
    _, roost_of_perch = np.unique(np.searchsorted(firsts, perches.branches, side="right"), return_inverse=True)
    groups = [perches.positions[:, roost_of_perch == roost] for roost in np.unique(roost_of_perch)]
    return replace(
        bare,
        perches=perches,
        ledges=Branches.join(wood for wood, _ in stands),
        roosts=columns([group.mean(axis=1) for group in groups]),
        roost_radii=np.array([length(group - group.mean(axis=1, keepdims=True)).max() for group in groups], np.float32),
        roost_of_perch=roost_of_perch,
        unreachable_perches=int((outside | covered).sum()),
    )


def _capsule(obstacle: Obstacle) -> tuple[float, ...]:
    (x, y, z), radius = obstacle.center, obstacle.radius
    return (x, y, z, y, radius) if obstacle.shape == "sphere" else (x, 0, z, obstacle.height, radius)


@lru_cache(maxsize=64)
def _tree(tree: Tree, wingspan: float) -> tuple[Branches, Perches]:
    """The simplest tree with room for as many birds as asked, or else the roomiest. They fill its outside first."""
    grown = []
    for generations in range(trees.FEWEST_GENERATIONS, trees.MOST_GENERATIONS + 1):
        branches = trees.grow(tree, generations)
        seats = perches_along(branches, wingspan)
        grown.append((len(thinned(seats, wingspan, tree.perches)), branches, seats))
        if grown[-1][0] == tree.perches:
            break
    _, branches, seats = max(grown, key=lambda stand: stand[0])
    seats = seats.take(trees.boughs_of(branches).clearance(seats.positions) >= ROOM * wingspan)
    outermost = np.argsort(-length(seats.positions - column(branches.ends[0]) - 0.1 * tree.height * UP), kind="stable")
    return branches, max((thinned(each, wingspan, tree.perches) for each in (seats.take(outermost), seats)), key=len)


def _pole(pole: Pole, wingspan: float) -> tuple[Branches, Perches]:
    branches = Branches.from_table([(*pole.start, *pole.end, POLE_RADIUS, POLE_RADIUS)])
    perches = perches_along(branches, wingspan)
    from_middle = np.abs(np.arange(len(perches)) - (len(perches) - 1) / 2)
    return branches, perches.take(np.argsort(from_middle, kind="stable")[: pole.perches])
