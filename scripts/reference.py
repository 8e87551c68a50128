"""Makes docs/scenes.md from the settings' declarations: `.venv/bin/python -m scripts.reference`."""

import json
from pathlib import Path

from flock3d.scene.declaration import Section, declarations
from flock3d.scene.keys import plain
from flock3d.scene.settings import Scene
from flock3d.scene.storage import MAX_MEGABYTES, bundled_scenes, load_scene

PAGE = Path(__file__).parents[1] / "docs" / "scenes.md"

INTRODUCTION = f"""\
# Scene files

<!-- Made by scripts/reference.py from the settings' declarations. -->

A scene file is TOML, in Unicode, of up to {MAX_MEGABYTES} MB. Every key is optional; the defaults are `boids`.
Units are metres, seconds and degrees, and y is up. Paths are relative to the scene file.

```toml
[flock]
count = 300

[[trees]]
height = 12

[[events]]
time = 10
set = {{ "perching.stop_mode" = true }}
```

Events fire in file order before step `round(time / dt)`.

## Bundled scenes

| name | shows |
| --- | --- |
"""


def page() -> str:
    scenes = "".join(f"| `{name}` | {load_scene(name).description} |\n" for name in bundled_scenes())
    return INTRODUCTION + scenes + _table(Scene, "Top-level keys", "", "")


def _table(section: type[Section], title: str, help: str, prefix: str) -> str:
    rows, inner_tables = "", ""
    for name, declared in declarations(section).items():
        if declared.section:
            is_list = declared.kind == "tables"
            most = next(
                (
                    each.max_length
                    for each in section.model_fields[name].metadata
                    if is_list and hasattr(each, "max_length")
                ),
                0,
            )
            heading = f"`[[{prefix}{name}]]`" if is_list else f"`[{prefix}{name}]`"
            inner_tables += _table(
                declared.section, heading, declared.help + f" Up to {most:,}." * is_list, f"{prefix}{name}."
            )
        else:
            default = plain(declared.default)
            shown = (
                ""
                if default is None
                else f"`{default:.6g}`"
                if isinstance(default, float)
                else f"`{json.dumps(default)}`"
            )
            rows += f"| `{name}` | {shown} | {declared.allowed} | {declared.help} |\n"
    head = "| key | default | allowed | meaning |\n| --- | --- | --- | --- |\n"
    return f"\n## {title}\n\n" + f"{help}\n\n" * bool(help) + head + rows + inner_tables


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
