"""Reads the declarations of a header that cbindgen wrote."""

import re
from dataclasses import dataclass

DOC = r"(?P<doc>(?:^ *//.*\n)*)"


@dataclass
class Variable:
    """A field or a parameter."""

    name: str
    type: str
    pointers: int
    is_const: bool
    length: int | None
    doc: str


@dataclass
class Item:
    """A struct, a function, an alias or a constant, whose value stands in place of its type."""

    name: str
    type: str
    members: list[Variable]
    doc: str


@dataclass
class Header:
    """Everything that a header declares."""

    objects: list[Item]
    aliases: list[Item]
    constants: list[Item]
    structs: list[Item]
    functions: list[Item]


def read(text: str) -> Header:
    """Parses the text of a header."""

    def items(pattern: str) -> list[Item]:
        found = re.finditer(DOC + pattern, text, re.MULTILINE)
        return [_item(match.groupdict()) for match in found]

    return Header(
        objects=items(r"^typedef struct (?P<name>\w+) \w+;"),
        aliases=items(r"^typedef (?P<type>u?int\d+_t) (?P<name>\w+);"),
        constants=items(r"^#define (?P<name>QDR_\w+) (?P<type>\d+)"),
        structs=items(r"^typedef struct (?P<name>\w+) \{\n(?P<members>(?:    .*\n)*)\}"),
        functions=items(r"^(?P<type>\w[\w *]*?) ?(?P<name>qdr_\w+)\((?P<members>[^)]*)\);"),
    )


def _item(parts: dict[str, str]) -> Item:
    pattern = DOC + r" *(?P<type>\w[\w *]*[ *])(?P<name>\w+)(?:\[(?P<length>\d+)\])?(?:[;,]|$)"
    members = [
        Variable(
            name=match["name"],
            type=_bare(match["type"]),
            pointers=match["type"].count("*"),
            is_const=match["type"].startswith("const"),
            length=int(match["length"]) if match["length"] else None,
            doc=_prose(match["doc"]),
        )
        for match in re.finditer(pattern, parts.get("members", ""), re.MULTILINE)
    ]
    return Item(parts["name"], _bare(parts.get("type", "")), members, _prose(parts["doc"]))


def _bare(c_type: str) -> str:
    return re.sub(r"\b(const|struct)\b|[ *]", "", c_type)


def _prose(comment: str) -> str:
    return " ".join(comment.replace("//", "").split())
