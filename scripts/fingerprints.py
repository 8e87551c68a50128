"""Check that this machine flies the bundled scenes to the same bits as every other. `--update` stores them anew."""

import hashlib
import json
import sys
from pathlib import Path
from typing import Any

import flock3d
from flock3d.scene.files.arithmetic import ARITHMETIC
from flock3d.scene.files.storage import bundled_scenes

STORED = Path(__file__).with_suffix(".json")
SECONDS = 15
MAX_BIRDS = 600
HALFWAY = {"perching.stop_mode": True, "obstacles": [{"center": [3, 12, 4], "radius": 4}], "flock.variation": 0.1}
EXTRA = {"collapse": {"world.boundary": "wrap"}}  # the centre of a wrapped flock takes sines


def fingerprint(name: str) -> str:
    """Of the trees, the start and the end."""
    count = min(flock3d.load_scene(name).flock.count, MAX_BIRDS)
    sim = flock3d.Simulation(flock3d.load_scene(name, {"flock.count": count} | EXTRA.get(name, {})))
    digest = hashlib.sha256()
    digest.update(sim.frame.world.branches.ends.tobytes())
    for changes in (HALFWAY, {}):
        sim.step(round(SECONDS / 2 / sim.scene.dt))
        for birds in sim.frame.species.values():
            for array in (birds.positions, birds.velocities, birds.ups, birds.states):
                digest.update(array.tobytes())
        sim.set(changes)
    return digest.hexdigest()[:16]


def main() -> None:
    found: dict[str, Any] = {"arithmetic": ARITHMETIC} | {name: fingerprint(name) for name in bundled_scenes()}
    if "--update" in sys.argv:
        STORED.write_text(json.dumps(found, indent=1) + "\n", "utf-8")
    stored = json.loads(STORED.read_text("utf-8"))
    differing = [name for name in found if found[name] != stored.get(name)]
    if differing:
        sys.exit(
            f"Other bits than those stored: {', '.join(differing)}. If the code or a scene was meant to change, "
            "run this with --update, and for code raise ARITHMETIC too."
        )
    print(f"All {len(found) - 1} scenes fly the stored bits.")


if __name__ == "__main__":
    main()
