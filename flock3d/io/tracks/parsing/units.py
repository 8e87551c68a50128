"""The units that a column's title may name, in lower case."""

MICROMETRES = ("um", "\u03bcm", "micron", "microns")
LENGTHS = {  # m
    **dict.fromkeys(("m", "metres", "meters"), 1.0),
    **{"cm": 0.01, "mm": 0.001, "km": 1000.0, "ft": 0.3048, "feet": 0.3048, "inch": 0.0254, "nm": 1e-9},
    **dict.fromkeys(MICROMETRES, 1e-6),
}
PIXELS = ("px", "pixel", "pixels")
DAY = 86_400  # s
SECONDS = {  # s
    **dict.fromkeys(("s", "sec", "seconds", "utc"), 1.0),
    **{"ms": 1e-3, "msec": 1e-3, "cs": 0.01, "centisec": 0.01, "min": 60.0, "h": 3600.0, "days": DAY},
}
FRAMES = ("frame", "frames")
SPEEDS = {f"{name}/s": size for name, size in LENGTHS.items()} | {"km/h": 1 / 3.6}  # m/s
KNOWN = {*LENGTHS, *PIXELS, *SECONDS, *FRAMES, *SPEEDS}
