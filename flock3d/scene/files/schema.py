"""A JSON Schema of scene files, with which an editor can complete, explain and check the keys."""

import json
from typing import Any

from flock3d.core.declarations import Section, Setting, Texts, declarations
from flock3d.scene.files import arithmetic, provenance
from flock3d.scene.keys import plain
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import Species


def schema_text() -> str:
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A flock3d scene"}
    table = _table(Scene)
    version = {"description": arithmetic.HELP, "type": "integer", "minimum": arithmetic.FIRST}
    table["properties"][arithmetic.KEY] = version
    table["properties"][provenance.KEY] = {"description": provenance.HELP, "type": "object"}
    return json.dumps(head | table, indent=1) + "\n"


def _table(section: type[Section]) -> dict[str, Any]:
    """pydantic's own schema would lack the ranges, and allow null, which TOML cannot write."""
    properties = {name: _described(declared) for name, declared in declarations(section).items()}
    return {"type": "object", "additionalProperties": False, "properties": properties}


def _described(declared: Setting) -> dict[str, Any]:
    unit = f" ({declared.hints.unit})" if declared.hints.unit else ""
    default = {} if declared.section or declared.default is None else {"default": plain(declared.default)}
    return {"description": declared.help + unit, **default, **_shape(declared)}


def _shape(declared: Setting) -> dict[str, Any]:
    bounds = dict(zip(("minimum", "maximum"), declared.hints.within or (), strict=False))
    number = {"type": "integer" if declared.kind == "whole" else "number", **bounds}
    point = {"type": "array", "items": number, "minItems": 3, "maxItems": 3}
    text = {"type": "string"}
    table = _table(declared.section) if declared.section else {"type": "object"}
    choice, is_species = {"enum": list(declared.choices)}, declared is declarations(Scene)["species"]
    shapes: dict[str, dict[str, Any]] = {
        "switch": {"type": "boolean"},
        "whole": number,
        "number": number,
        "pair": point | {"minItems": 2, "maxItems": 2},
        "vector": point,
        "choice": {"anyOf": [choice, {"type": "string"}]} if declared.hints.choices else choice,
        "names": {"type": "array", "items": {"type": "string"}},
        "named": {"type": "object", "additionalProperties": _table(Species) if is_species else {"type": "object"}},
        "text": {"type": ["string", "array"], "items": text} if declared.type == Texts else text,
        "table": table,
        "changes": table,
        "tables": {"type": "array", "items": table, "maxItems": declared.hints.most},
        "points": {"type": "array", "items": point, "maxItems": declared.hints.most},
    }
    return shapes[declared.kind]
