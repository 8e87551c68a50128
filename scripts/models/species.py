"""The measurements and colours of each bird. Lengths are in wingspans; the beak points along +z."""

from dataclasses import dataclass, replace

from scripts.models.model import Points


@dataclass(frozen=True)
class Fan:
    """A left wing or the left half of a tail, seen from above, from the body outward. Points are (x, z)."""

    front: Points  # the leading edge
    roots: Points  # of the flight feathers
    tips: Points
    feathers: int  # how many of those
    width: float  # of one feather


@dataclass(frozen=True)
class FeatherColors:
    """The colours of one side of a wing or tail."""

    coverts: str
    quills: str
    tips: str
    bars: float = 0.0  # how strongly the flight feathers are barred, 0 to 1
    hand: str = ""  # of the outermost flight feathers, if they differ
    fringe: str = ""  # of the edge of every feather, if it differs


@dataclass(frozen=True)
class Species:
    body: Points  # (z, y, half width, half height), from the tip of the beak to the rump
    beak: float  # the z of its base
    neck: float  # z
    eye: tuple[float, float, float]  # z, degrees down from the crown, radius
    wing: Fan
    tail: Fan
    wing_colors: tuple[FeatherColors, FeatherColors]  # above and below
    tail_colors: tuple[FeatherColors, FeatherColors]
    back: str
    breast: str
    belly: str
    specks: tuple[str, float]  # their colour, and the fraction of the belly's feathers that have one
    beak_colors: tuple[str, str]  # tip and base
    iris: str
    legs: str
    spangles: float = 0.0  # the fraction of all the body's feathers that are tipped with the specks' colour


SONGBIRD = Species(
    body=(
        (0.232, 0.022, 0.0005, 0.0005),
        (0.188, 0.025, 0.010, 0.010),
        (0.176, 0.028, 0.024, 0.026),
        (0.155, 0.030, 0.038, 0.041),
        (0.125, 0.029, 0.045, 0.048),
        (0.090, 0.018, 0.050, 0.053),
        (0.050, 0.005, 0.061, 0.063),
        (0.000, 0.000, 0.067, 0.068),
        (-0.050, 0.000, 0.062, 0.062),
        (-0.100, 0.004, 0.047, 0.045),
        (-0.150, 0.009, 0.029, 0.024),
        (-0.215, 0.010, 0.001, 0.001),
    ),
    beak=0.187,
    neck=0.09,
    eye=(0.156, 70, 0.0085),
    wing=Fan(
        front=((0.03, 0.080), (0.11, 0.098), (0.21, 0.120), (0.28, 0.110), (0.37, 0.064)),
        roots=((0.04, 0.050), (0.11, 0.060), (0.19, 0.075), (0.24, 0.085), (0.27, 0.092)),
        tips=((0.04, -0.105), (0.15, -0.118), (0.28, -0.108), (0.40, -0.078), (0.50, -0.018)),
        feathers=19,
        width=0.042,
    ),
    tail=Fan(
        front=((0.0, -0.12), (0.014, -0.12), (0.028, -0.12)),
        roots=((0.0, -0.14), (0.008, -0.14), (0.016, -0.14)),
        tips=((0.0, -0.315), (0.036, -0.335), (0.072, -0.350)),
        feathers=5,
        width=0.030,
    ),
    wing_colors=(FeatherColors("#2a5cb4", "#1f4184", "#141c33"), FeatherColors("#a9846c", "#5d6880", "#2b3245")),
    tail_colors=(FeatherColors("#2a5cb4", "#1f4184", "#141c33"), FeatherColors("#d8d2c6", "#5d6880", "#2b3245")),
    back="#2a5cb4",
    breast="#d2691f",
    belly="#eee6d6",
    specks=("#ffffff", 0.0),
    beak_colors=("#17161a", "#39363a"),
    iris="#1d1008",
    legs="#4a3a34",
)

HAWK = Species(
    body=(
        (0.176, -0.004, 0.0005, 0.0005),
        (0.173, 0.008, 0.004, 0.009),
        (0.155, 0.014, 0.010, 0.013),
        (0.146, 0.016, 0.021, 0.021),
        (0.128, 0.016, 0.030, 0.030),
        (0.105, 0.014, 0.034, 0.035),
        (0.075, 0.007, 0.040, 0.041),
        (0.040, 0.000, 0.049, 0.050),
        (0.000, -0.003, 0.052, 0.053),
        (-0.050, -0.001, 0.047, 0.046),
        (-0.110, 0.004, 0.031, 0.027),
        (-0.185, 0.008, 0.001, 0.001),
    ),
    beak=0.153,
    neck=0.075,
    eye=(0.136, 66, 0.0062),
    wing=Fan(
        front=((0.02, 0.058), (0.12, 0.072), (0.22, 0.094), (0.29, 0.100), (0.34, 0.098), (0.39, 0.088)),
        roots=((0.03, 0.030), (0.12, 0.040), (0.21, 0.052), (0.28, 0.052), (0.31, 0.058), (0.32, 0.082)),
        tips=((0.03, -0.115), (0.13, -0.138), (0.25, -0.132), (0.38, -0.104), (0.49, -0.032), (0.485, 0.072)),
        feathers=19,
        width=0.036,
    ),
    tail=Fan(
        front=((0.0, -0.09), (0.014, -0.09), (0.028, -0.09)),
        roots=((0.0, -0.11), (0.008, -0.11), (0.016, -0.11)),
        tips=((0.0, -0.290), (0.050, -0.282), (0.092, -0.255)),
        feathers=6,
        width=0.030,
    ),
    wing_colors=(
        FeatherColors("#433a33", "#38302a", "#1b1815", 0.5),
        FeatherColors("#5f5548", "#aca699", "#1e1a16", 0.6),
    ),
    tail_colors=(
        FeatherColors("#433a33", "#5e4534", "#35271f", 0.2),
        FeatherColors("#c4b8a2", "#a5846a", "#553826", 0.3),
    ),
    back="#413831",
    breast="#b5a283",
    belly="#c4b8a2",
    specks=("#4c3726", 0.5),
    beak_colors=("#1c1b20", "#e2b62c"),
    iris="#c98a1c",
    legs="#e2b62c",
)

STARLING = replace(
    SONGBIRD,
    body=(
        (0.285, 0.019, 0.0005, 0.0005),
        (0.218, 0.023, 0.008, 0.009),
        (0.202, 0.025, 0.017, 0.019),
        (0.176, 0.028, 0.029, 0.031),
        (0.142, 0.026, 0.037, 0.040),
        (0.100, 0.016, 0.044, 0.047),
        (0.052, 0.006, 0.053, 0.055),
        (0.000, 0.001, 0.057, 0.059),
        (-0.052, 0.001, 0.053, 0.053),
        (-0.105, 0.005, 0.043, 0.040),
        (-0.160, 0.009, 0.031, 0.022),
        (-0.235, 0.010, 0.001, 0.001),
    ),
    beak=0.214,
    neck=0.1,
    eye=(0.184, 72, 0.0062),
    wing=replace(SONGBIRD.wing, tips=((0.04, -0.125), (0.14, -0.125), (0.26, -0.100), (0.38, -0.070), (0.50, -0.035))),
    tail=replace(SONGBIRD.tail, tips=((0.0, -0.285), (0.034, -0.287), (0.066, -0.280))),
    wing_colors=(
        FeatherColors("#212829", "#2d2925", "#161412", fringe="#6e5c45"),
        FeatherColors("#35312d", "#443f3a", "#211e1b", fringe="#4a4238"),
    ),
    tail_colors=(
        FeatherColors("#212829", "#292522", "#161412", fringe="#54473a"),
        FeatherColors("#35312d", "#3c3733", "#211e1b"),
    ),
    back="#1f2827",
    breast="#231f2a",
    belly="#222428",
    specks=("#b5a88d", 0.1),
    spangles=0.55,
    beak_colors=("#b89c48", "#8f8450"),
    legs="#6f4f46",
)

FALCON = replace(
    HAWK,
    wing=Fan(
        front=((0.02, 0.058), (0.10, 0.072), (0.19, 0.098), (0.27, 0.086), (0.38, 0.032)),
        roots=((0.03, 0.030), (0.10, 0.040), (0.17, 0.055), (0.22, 0.066), (0.26, 0.072)),
        tips=((0.03, -0.090), (0.14, -0.092), (0.26, -0.078), (0.38, -0.064), (0.50, -0.048)),
        feathers=19,
        width=0.034,
    ),
    tail=replace(HAWK.tail, tips=((0.0, -0.280), (0.026, -0.277), (0.050, -0.266))),
    wing_colors=(
        FeatherColors("#414c5c", "#333c4a", "#14171d", 0.2),
        FeatherColors("#b9b4a8", "#a9a8a4", "#1d2026", 0.7),
    ),
    tail_colors=(
        FeatherColors("#566274", "#4a5566", "#14171d", 0.6),
        FeatherColors("#d9d2c0", "#a9a8a4", "#1d2026", 0.7),
    ),
    back="#363f4e",
    breast="#ece2cc",
    belly="#d9d2c0",
    specks=("#363f4e", 0.6),
    iris="#2a180c",
)

PIGEON = replace(
    SONGBIRD,
    body=(
        (0.226, 0.024, 0.0005, 0.0005),
        (0.196, 0.030, 0.007, 0.007),
        (0.188, 0.033, 0.017, 0.020),
        (0.172, 0.034, 0.025, 0.028),
        (0.148, 0.029, 0.027, 0.031),
        (0.110, 0.015, 0.039, 0.043),
        (0.060, 0.002, 0.059, 0.063),
        *SONGBIRD.body[7:],
    ),
    beak=0.195,
    neck=0.11,
    eye=(0.175, 68, 0.006),
    wing=replace(SONGBIRD.wing, tips=((0.04, -0.095), (0.15, -0.100), (0.27, -0.088), (0.39, -0.070), (0.50, -0.045))),
    tail=replace(SONGBIRD.tail, tips=((0.0, -0.335), (0.036, -0.330), (0.068, -0.315))),
    wing_colors=(FeatherColors("#a3abb8", "#6a7280", "#23262d", 0.35), FeatherColors("#e9ebee", "#aab0ba", "#474c56")),
    tail_colors=(FeatherColors("#d9dce2", "#737b8a", "#191b20"), FeatherColors("#8b93a0", "#6a7280", "#191b20")),
    back="#6f7888",
    breast="#4b6463",
    belly="#8b93a0",
    beak_colors=("#26242a", "#d8d4cc"),
    iris="#d9731c",
    legs="#c25450",
)

CROW = replace(
    HAWK,
    body=(
        (0.238, 0.008, 0.0005, 0.0005),
        (0.212, 0.014, 0.005, 0.008),
        (0.174, 0.017, 0.010, 0.013),
        (0.162, 0.019, 0.020, 0.022),
        (0.138, 0.020, 0.028, 0.030),
        (0.108, 0.015, 0.031, 0.034),
        (0.075, 0.007, 0.038, 0.041),
        *HAWK.body[7:],
    ),
    beak=0.172,
    neck=0.085,
    eye=(0.154, 64, 0.0052),
    tail=replace(HAWK.tail, tips=((0.0, -0.305), (0.034, -0.296), (0.062, -0.272))),
    wing_colors=(FeatherColors("#232636", "#1c1e29", "#14141a"), FeatherColors("#1a1a20", "#303138", "#1a1a1f")),
    tail_colors=(FeatherColors("#232636", "#1c1e29", "#14141a"), FeatherColors("#1a1a20", "#2a2b31", "#1a1a1f")),
    back="#20232f",
    breast="#1d1e26",
    belly="#1c1c21",
    specks=("#262a3a", 0.4),
    beak_colors=("#18181b", "#2b2b30"),
    iris="#2a1a10",
    legs="#252528",
)

GULL = replace(
    FALCON,
    body=(
        (0.205, 0.006, 0.0005, 0.0005),
        (0.196, 0.011, 0.003, 0.007),
        (0.164, 0.014, 0.006, 0.008),
        (0.153, 0.017, 0.015, 0.017),
        (0.133, 0.019, 0.022, 0.024),
        (0.106, 0.014, 0.024, 0.027),
        (0.075, 0.005, 0.032, 0.036),
        (0.040, -0.001, 0.042, 0.045),
        (0.000, -0.003, 0.045, 0.047),
        (-0.050, -0.001, 0.040, 0.040),
        (-0.100, 0.004, 0.027, 0.023),
        (-0.165, 0.008, 0.001, 0.001),
    ),
    beak=0.162,
    neck=0.085,
    eye=(0.145, 64, 0.0038),
    wing=replace(FALCON.wing, tips=((0.03, -0.068), (0.14, -0.066), (0.26, -0.046), (0.38, -0.038), (0.50, -0.040))),
    tail=replace(HAWK.tail, tips=((0.0, -0.222), (0.028, -0.220), (0.054, -0.212))),
    wing_colors=(
        FeatherColors("#a5aeb8", "#aeb6bf", "#f2f2f0", hand="#17181b"),
        FeatherColors("#f2f2f0", "#d9dde1", "#f2f2f0", hand="#24262b"),
    ),
    tail_colors=(FeatherColors("#f4f4f2", "#eeeeec", "#e6e6e4"), FeatherColors("#f4f4f2", "#eeeeec", "#e6e6e4")),
    back="#f0f0ee",
    breast="#f6f6f3",
    belly="#f2f2f0",
    specks=("#ffffff", 0.0),
    beak_colors=("#e39a22", "#ecc62e"),
    iris="#e8d57a",
    legs="#dfa598",
)

SPECIES = {
    "songbird": SONGBIRD,
    "starling": STARLING,
    "pigeon": PIGEON,
    "crow": CROW,
    "gull": GULL,
    "hawk": HAWK,
    "falcon": FALCON,
}
