"""The desktop's shaders, as GLSL ES for WebGL 2."""

from flock3d.engine.opengl.sources import shader_source

# A phone takes `mediump` at its word, and half floats hold neither a position nor a packed normal.
HEADER = "\n".join(
    ["#version 300 es"]
    + [f"precision highp {name};" for name in ("float", "int", "sampler2D", "sampler3D", "sampler2DShadow")]
)


def web_source(name: str) -> str:
    """Of a file in `shaders/`. The page adds a variant's defines after the first line."""
    _, body = shader_source(name).split("\n", 1)
    return f"{HEADER}\n{body}"
