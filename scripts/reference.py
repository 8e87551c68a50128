"""Makes docs/scenes.md, docs/limits.md and the schema from the code: `.venv/bin/python -m scripts.reference`."""

import json
from pathlib import Path

from flock3d.core.declarations import Section, Setting, declarations
from flock3d.scene.files.schema import schema_text
from flock3d.scene.files.storage import bundled_scenes, load_scene
from flock3d.scene.keys import plain
from flock3d.scene.settings import Scene
from scripts.limits import limits_page

ROOT = Path(__file__).parents[1]

INTRODUCTION = """\
# Scene files

<!-- Made by scripts/reference.py from the settings' declarations. -->

A scene file is TOML, in Unicode. Every key is optional; the defaults are `boids`. Units are metres, seconds and
degrees, and y is up. Paths are relative to the scene file. A file of a newer `format` is refused. A saved file
also has `arithmetic` and `provenance`, which say [what flew it](scripting.md#what-stays-the-same) and are not settings.

```toml
#:schema scene.schema.json

[flock]
count = 300

[[trees]]
height = 12

[[events]]
time = 10
set = { "perching.stop_mode" = true }
```

Events fire in file order before step `round(time / dt)`. In one, `[]` puts a key that has no default back to none.

`flock3d scenes --schema > scene.schema.json` writes a [JSON Schema](../scenes/scene.schema.json). With the first line
above, an editor that uses Taplo, such as VS Code with Even Better TOML, should complete and check the keys. The window
[reloads](window.md#files) an open scene when it is saved.

## Bundled scenes

| name | shows |
| --- | --- |
"""


NAMED = {
    "species": "Each takes the keys of `[flock]`, the hunting keys of `[predators]`, and its own tables of "
    "behaviours and `start`: see [Species](species.md).",
    "behaviors": "See [Writing a rule](rules.md).",
}
CHANGES = {
    "world": " A change rebuilds the world.",
    "restart": " It takes effect at the next reset.",
    "view": " It never alters the flight.",
    "never": " It cannot be changed during a run.",
}


def pages() -> dict[Path, str]:
    texts = {"docs/scenes.md": _scenes(), "docs/limits.md": limits_page(), "scenes/scene.schema.json": schema_text()}
    return {ROOT / name: text for name, text in texts.items()}


def _scenes() -> str:
    scenes = "".join(f"| `{name}` | {load_scene(name).description} |\n" for name in bundled_scenes())
    return INTRODUCTION + scenes + _table(Scene, "Top-level keys", "", "")


def _table(section: type[Section], title: str, help: str, prefix: str) -> str:
    rows, inner_tables = "", ""
    for name, declared in declarations(section).items():
        if declared.kind == "named":
            inner_tables += f"\n## `[{name}.NAME]`\n\n{declared.help} {NAMED[name]}\n"
        elif declared.section:
            is_list = declared.kind == "tables"
            heading = f"`[[{prefix}{name}]]`" if is_list else f"`[{prefix}{name}]`"
            inner_tables += _table(
                declared.section,
                heading,
                declared.help + _remarks(declared) + f" Up to {declared.hints.most or 0:,}." * is_list,
                f"{prefix}{name}.",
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
            rows += f"| `{name}` | {shown} | {declared.allowed} | {declared.help}{_remarks(declared)} |\n"
    head = "| key | default | allowed | meaning |\n| --- | --- | --- | --- |\n"
    return f"\n## {title}\n\n" + f"{help}\n\n" * bool(help) + head + rows + inner_tables


def _remarks(declared: Setting) -> str:
    needs = f" It needs {declared.hints.needs.words}." if declared.hints.needs else ""
    return needs + CHANGES.get(declared.hints.change or "", "")


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
