"""A JSON Schema of scene files, with which an editor can complete, explain and check the keys.

It is built from the declarations, because pydantic's own schema would lack the ranges and allow null, which TOML lacks.
"""

import json
from typing import Any

from flock3d.core.declarations import Section, Setting, Texts, declarations
from flock3d.scene.files import arithmetic, provenance
from flock3d.scene.keys import plain
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import Species

Schema = dict[str, Any]


def schema_text() -> str:
    header = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A flock3d scene"}
    schema = _table_schema(Scene)
    schema["properties"] |= {
        arithmetic.KEY: {"description": arithmetic.HELP, "type": "integer", "minimum": arithmetic.FIRST_VERSION},
        provenance.KEY: {"description": provenance.HELP, "type": "object"},
    }
    return json.dumps(header | schema, indent=1) + "\n"


def _table_schema(section: type[Section]) -> Schema:
    properties = {name: _setting_schema(declared) for name, declared in declarations(section).items()}
    return {"type": "object", "additionalProperties": False, "properties": properties}


def _setting_schema(declared: Setting) -> Schema:
    unit = f" ({declared.meta.unit})" if declared.meta.unit else ""
    schema: Schema = {"description": declared.help + unit}
    if not declared.section and declared.default is not None:
        schema["default"] = plain(declared.default)
    return schema | _type_schema(declared)


def _type_schema(declared: Setting) -> Schema:
    number: Schema = {"type": "integer" if declared.kind == "whole" else "number"}
    if declared.meta.within:
        number["minimum"], number["maximum"] = declared.meta.within
    vector = {"type": "array", "items": number, "minItems": 3, "maxItems": 3}
    text = {"type": "string"}
    choice = {"enum": list(declared.choices)}
    any_table = {"type": "object"}
    table = _table_schema(declared.section) if declared.section else any_table
    # The keys of a rule's table depend on the plugins, and so may a setting's choices.
    named_table = _table_schema(Species) if declared is declarations(Scene)["species"] else any_table
    schemas: dict[str, Schema] = {
        "switch": {"type": "boolean"},
        "whole": number,
        "number": number,
        "pair": vector | {"minItems": 2, "maxItems": 2},
        "vector": vector,
        "choice": {"anyOf": [choice, text]} if declared.meta.choices else choice,
        "names": {"type": "array", "items": text},
        "ids": {"type": "array", "items": {"type": ["integer", "string"]}, "maxItems": declared.meta.max_length},
        "named": {"type": "object", "additionalProperties": named_table},
        "text": {"type": ["string", "array"], "items": text} if declared.type == Texts else text,
        "table": table,
        "changes": table,
        "tables": {"type": "array", "items": table, "maxItems": declared.meta.max_length},
        "points": {"type": "array", "items": vector, "maxItems": declared.meta.max_length},
    }
    return schemas[declared.kind]
