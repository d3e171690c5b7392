"""Gives C's types, functions and constants their names in C#."""

import re
import textwrap

from header import Item

PRIMITIVES = {
    "uint16_t": "ushort",
    "int32_t": "int",
    "uint32_t": "uint",
    "uint64_t": "ulong",
    "size_t": "UIntPtr",
    "char": "IntPtr",
    "QdrPredicate": "IntPtr",
}

# Unity has types with the plain names.
RENAMED = {
    "QdrCollider": "ColliderSettings",
    "QdrEvent": "CollisionEvent",
    "QdrExport": "ExportOptions",
    "QdrPose": "Pose2D",
    "QdrTile": "GridTile",
}

# The type that each prefix of a function or a constant belongs to. Longer ones come first.
FUNCTION_OWNERS = {
    "qdr_box_index_": "QdrBoxIndex",
    "qdr_collider_": "QdrCollider",
    "qdr_mover_": "QdrMover",
    "qdr_query_": "QdrWorld",
    "qdr_rotation_": "QdrRotation",
    "qdr_shape_": "QdrShape",
    "qdr_tile_grid_": "QdrTileGrid",
    "qdr_world_": "QdrWorld",
}
CONSTANT_OWNERS = {
    "QDR_COLLIDER_": "QdrColliderFlags",
    "QDR_ERROR_": "QdrStatus",
    "QDR_EVENT_": "QdrEventKind",
    "QDR_EXPORT_": "QdrExportFlags",
    "QDR_FILTER_": "QdrFilterFlags",
    "QDR_MERGE_": "QdrMerge",
    "QDR_METHOD_": "QdrMethod",
    "QDR_MOVER_": "QdrMoverFlags",
    "QDR_MOVE_": "QdrMoveFlags",
    "QDR_POINTS_": "QdrPointsKind",
    "QDR_TILE_": "QdrTileForm",
    "QDR_": "QdrLimits",
}


def pascal(name: str) -> str:
    """`max_distance` as `MaxDistance`."""
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    """`max_distance` as `maxDistance`. `out` is a keyword."""
    return "result" if name == "out" else name[0] + pascal(name)[1:]


def type_name(c_type: str) -> str:
    """A type's name in C#."""
    return (PRIMITIVES | RENAMED).get(c_type, c_type.removeprefix("Qdr"))


def member(c_name: str) -> tuple[str, str]:
    """The C type that a function or a constant belongs to, and its name there."""
    if c_name == "QDR_OK":
        return "QdrStatus", "Ok"
    for prefix, owner in (FUNCTION_OWNERS | CONSTANT_OWNERS).items():
        if c_name.startswith(prefix):
            return owner, pascal(c_name.removeprefix(prefix))
    return "", pascal(c_name)


def members_of(owner: str, items: list[Item]) -> list[Item]:
    """The functions or constants that belong to a type."""
    return [item for item in items if member(item.name)[0] == owner]


def summary(doc: str) -> list[str]:
    """A doc comment, with its C names translated."""

    def translate(code: re.Match[str]) -> str:
        first, _, field = code[1].partition(".")
        owner, name = member(first)
        if owner:
            return f"<c>{type_name(owner)}{'.' * bool(name)}{name}</c>"
        if first.startswith("Qdr"):
            return f"<c>{type_name(first)}{'.' * bool(field)}{pascal(field)}</c>"
        return f"<c>{camel(code[1]) if code[1].isidentifier() else code[1]}</c>"

    # A list grows by itself, and a struct is passed by value.
    doc = re.sub(r" After a short buffer[^.]*\.|, or a null pointer,", "", doc)
    text = re.sub(r"`([^`]*)`", translate, doc)
    return [f"/// {line}" for line in textwrap.wrap(f"<summary>{text}</summary>", 88) if doc]
