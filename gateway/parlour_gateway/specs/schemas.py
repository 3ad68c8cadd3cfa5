"""Turning the models named in a document into JSON Schemas that share their definitions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import (
    CoreModeRef,
    CoreRef,
    DefsRef,
    GenerateJsonSchema,
    JsonSchemaMode,
    JsonSchemaValue,
)
from pydantic_core import core_schema

Json = dict[str, Any]

# A definition's reference is its module, its class's name, and then an id or type arguments.
_CLASS_NAME = re.compile(r"\w+(?=[:\[])")


@dataclass(frozen=True, eq=False)
class SchemaPlaceholder:
    """A placeholder for a type's schema in a document, until `with_schemas` replaces it."""

    type: Any
    mode: JsonSchemaMode


def request_schema(type_: Any) -> SchemaPlaceholder:
    return SchemaPlaceholder(type_, "validation")


def response_schema(type_: Any) -> SchemaPlaceholder:
    return SchemaPlaceholder(type_, "serialization")


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def public_name(module: str, name: str) -> str:
    """An outside package's models take its name as a prefix, so that none of them can rename one of ours."""
    package = module.partition(".")[0]
    return name if package in ("parlour_protocol", "parlour_gateway") else f"{pascal_case(package)}_{name}"


class Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def field_is_required(self, field: Any, total: bool) -> bool:
        """In a response, fields with defaults are required too, since they are always sent."""
        if self.mode == "serialization":
            return field.get("serialization_exclude_if") is None
        return super().field_is_required(field, total)

    def model_fields_schema(self, schema: core_schema.ModelFieldsSchema) -> JsonSchemaValue:
        """Makes `type` required. Its default is for our own code, and a client must send it."""
        fields = super().model_fields_schema(schema)
        if tag := fields["properties"].pop("type", None):
            tag.pop("default", None)
            fields["properties"] = {"type": tag, **fields["properties"]}
            fields["required"] = ["type", *(name for name in fields.get("required", ()) if name != "type")]
        return fields

    def get_defs_ref(self, core_mode_ref: CoreModeRef) -> DefsRef:
        ref, mode = core_mode_ref
        renamed = _CLASS_NAME.sub(lambda name: public_name(ref, name[0]), ref, count=1)
        return super().get_defs_ref((CoreRef(renamed), mode))


class Draft7Generator(Generator):
    """AsyncAPI's schemas extend draft 7, and give `discriminator` another meaning than OpenAPI's do."""

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        union = super().tagged_union_schema(schema)
        union.pop("discriminator", None)
        return union


def with_schemas(document: Json, generator: type[Generator] = Generator) -> Json:
    schemas, shared = TypeAdapter.json_schemas(
        [
            (placeholder, placeholder.mode, TypeAdapter(placeholder.type))
            for placeholder in _placeholders(document)
        ],
        ref_template="#/components/schemas/{model}",
        schema_generator=generator,
    )

    def filled(node: Any) -> Any:
        if isinstance(node, SchemaPlaceholder):
            return schemas[node, node.mode]
        if isinstance(node, dict):
            return {key: filled(value) for key, value in node.items()}
        return [*map(filled, node)] if isinstance(node, list) else node

    whole: Json = filled(document)
    whole["components"]["schemas"] = shared["$defs"]
    return whole


def _placeholders(node: Any) -> Iterator[SchemaPlaceholder]:
    if isinstance(node, SchemaPlaceholder):
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _placeholders(child)
