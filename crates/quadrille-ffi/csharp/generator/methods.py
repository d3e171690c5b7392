"""Turns each C function into an import, and a method that throws and grows its list."""

from header import Item, Variable
from names import camel, member, summary, type_name

OBJECTS = {"QdrBoxIndex", "QdrShape", "QdrTileGrid", "QdrWorld"}
# These don't follow a pattern, so Extras.cs wraps them.
WRAPPED_BY_HAND = {"qdr_shape_compound", "qdr_world_split_islands"}


def block(head: str, body: list[str]) -> list[str]:
    """A declaration or a statement, with its body in braces."""
    while body and not body[-1]:
        body = body[:-1]
    return [head, "{", *(f"    {line}".rstrip() for line in body), "}"]


def _is_list(function: Item) -> bool:
    return [parameter.name for parameter in function.members[-2:]] == ["capacity", "count"]


def _is_array(function: Item, parameter: Variable) -> bool:
    """Arrays stand just before a `length`, or are the `out` of a list."""
    if parameter.name == "out":
        return _is_list(function)
    rest = function.members[function.members.index(parameter) :]
    is_item = parameter.type not in OBJECTS | {"QdrFilter"} or parameter.pointers == 2
    return parameter.pointers > 0 and is_item and any(other.name == "length" for other in rest)


def _imported_type(function: Item, parameter: Variable) -> str:
    name = type_name(parameter.type)
    if parameter.pointers == 2:
        return "IntPtr[]" if parameter.is_const else "out IntPtr"
    if parameter.type in OBJECTS:
        return "IntPtr" if function.name.endswith("_free") else name
    if _is_array(function, parameter) or (function.name in WRAPPED_BY_HAND and parameter.pointers):
        return f"{name}[]" if parameter.is_const else f"[Out] {name}[]"
    passing = "" if not parameter.pointers else "ref " if parameter.is_const else "out "
    return "[MarshalAs(UnmanagedType.U1)] " * (name == "bool") + passing + name


def imported(function: Item) -> list[str]:
    """The `extern` declaration."""
    parameters = (f"{_imported_type(function, p)} {camel(p.name)}" for p in function.members)
    result = type_name(function.type)
    return [
        "[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]",
        f"internal static extern {result} {function.name}({', '.join(parameters)});",
        "",
    ]


def methods(function: Item) -> list[str]:
    """The public method, and for arrays an overload that takes the whole of them."""
    if function.name in WRAPPED_BY_HAND:
        return []
    if function.name.endswith("_free"):
        body = [f"Native.{function.name}(handle);", "return true;"]
        return [*block("protected override bool ReleaseHandle()", body), ""]
    has_length = any(parameter.name == "length" for parameter in function.members)
    return _method(function, False) + (_method(function, True) if has_length else [])


def _method(function: Item, is_whole: bool) -> list[str]:
    owner, name = member(function.name)
    inputs = [p for p in function.members if p.name not in ("out", "capacity", "count")]
    has_this = owner in OBJECTS and bool(inputs) and inputs[0].type == owner
    has_this = has_this and inputs[0].pointers == 1
    arrays = [camel(p.name) for p in inputs if _is_array(function, p)]
    declared: list[str] = []
    optional: list[str] = []
    passed = ["Native.Live(this)"] if has_this else []
    for parameter in inputs[has_this:]:
        kind, variable = type_name(parameter.type), camel(parameter.name)
        if variable == "length":
            declared += [] if is_whole else ["int length"]
            length = f"Native.WholeLength({', '.join(arrays)})" if is_whole else "length"
            passed.append(f"Native.Length({length}, {', '.join(arrays)})")
        elif parameter.type == "size_t":
            declared.append(f"int {variable}")
            passed.append(f"Native.Size({variable}, nameof({variable}))")
        elif parameter.type in OBJECTS:
            declared.append(f"{kind} {variable}")
            passed.append(f"Native.Live({variable})")
        elif parameter.type in ("QdrFilter", "QdrExport"):
            optional.append(f"{kind} {variable} = default({kind})")
            passed.append(f"ref {variable}")
        else:
            declared.append(f"{kind}{'[]' * (variable in arrays)} {variable}")
            passed.append(
                "ref " * _imported_type(function, parameter).startswith("ref ") + variable
            )

    result, output, body = _body(function, passed)
    name = {"Copy": "CopyFrom"}.get(name, name)
    if function.doc.startswith("Gives") and name != "Get":
        name = f"Get{name}"
    head = f"{'' if has_this else 'static '}{result} {name}"
    if name == "New":
        head, body = type_name(owner), [*body[:-1], "SetHandle(result);"]
    signature = f"public {head}({', '.join(declared + output + optional)})"
    return [*summary(function.doc), *block(signature, body), ""]


def _body(function: Item, passed: list[str]) -> tuple[str, list[str], list[str]]:
    """A method's return type, its parameter for results if it has one, and its statements."""

    def call(*outputs: str) -> str:
        return f"Native.{function.name}({', '.join([*passed, *outputs])})"

    if function.type != "QdrStatus":
        return type_name(function.type), [], [f"return {call()};"]
    out = next((parameter for parameter in function.members if parameter.name == "out"), None)
    if out is None:
        return "void", [], [f"Native.Check({call()});"]
    kind = type_name(out.type)
    if _is_list(function):
        attempt = f"status = {call('results.Items', 'results.Room', 'out count')};"
        loop = [*block("do", [attempt]), "while (!results.Accept(status, count));"]
        return "void", [f"Results<{kind}> results"], ["Status status;", "UIntPtr count;", *loop]
    checked = f"Native.Check({call('out result')});"
    if out.type in OBJECTS:
        return kind, [], ["IntPtr result;", checked, f"return new {kind}(result);"]
    if function.doc.startswith("Finds"):
        return "bool", [f"out {kind} result"], [checked, "return result.Found;"]
    return kind, [], [f"{kind} result;", checked, "return result;"]
