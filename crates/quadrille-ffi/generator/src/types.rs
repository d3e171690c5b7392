//! Writes the public enums, structs and classes of the C# binding.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

use crate::methods::{Lines, block, methods_of};
use crate::names::{summary, type_name, variant};
use crate::source::{Declaration, Form, Interface, Variable};

/// Each file's name, and the declarations in it.
pub fn files(interface: &Interface) -> Vec<(&str, Lines)> {
    let integers = interface.aliases.iter().filter(|alias| !alias.kind.is_empty());
    let enums = integers.flat_map(|alias| enumeration(alias, interface)).chain(limits(interface));
    let structs = interface.structs.iter().flat_map(|item| structure(item, interface));
    let classes = interface.objects.iter().map(|it| (type_name(&it.name), class(it, interface)));
    [("Enums", enums.collect()), ("Structs", structs.collect())]
        .into_iter()
        .chain(classes)
        .collect()
}

fn enumeration(alias: &Variable, interface: &Interface) -> Lines {
    let is_flags = alias.name.ends_with("Flags");
    let mut body = Lines::new();
    if is_flags || alias.name.ends_with("Id") {
        body.push("None = 0,".into());
    }
    for (constant, value) in interface.constants.iter().filter(|(it, _)| it.kind == alias.name) {
        body.extend(summary(&constant.doc));
        body.push(format!("{} = {value},", variant(&constant.name)));
    }
    let mut lines = summary(&alias.doc);
    lines.extend(is_flags.then(|| "[Flags]".into()));
    let head = format!("public enum {} : {}", type_name(&alias.name), type_name(&alias.kind));
    [lines, block(&head, body), vec![String::new()]].concat()
}

/// The constants that belong to no enum.
fn limits(interface: &Interface) -> Lines {
    let mut body = Lines::new();
    for (constant, value) in
        interface.constants.iter().filter(|(it, _)| !it.kind.starts_with("Qdr"))
    {
        let kind = if i32::try_from(*value).is_ok() { "int" } else { "uint" };
        let name = constant.name["QDR_".len()..].to_upper_camel_case();
        body.extend(summary(&constant.doc));
        body.push(format!("public const {kind} {name} = {value};"));
    }
    block("public static class Limits", body)
}

/// A field in a form that needs no marshalling, so that arrays are passed without a copy.
fn field(field: &Variable) -> Lines {
    let (name, hidden) = (field.name.to_upper_camel_case(), field.name.to_lower_camel_case());
    let public = |declaration| [summary(&field.doc), vec![declaration]].concat();
    match (field.form, &*field.kind) {
        (Form::Array(length), kind) => {
            let names = Vec::from_iter((0..length).map(|i| format!("{hidden}{i}")));
            vec![format!("private {} {};", type_name(kind), names.join(", "))]
        }
        (Form::Pointer { .. }, _) | (_, "QdrPredicate") => {
            vec![format!("private IntPtr {hidden};")]
        }
        (_, "bool") => {
            let getter = public(format!("public bool {name} => {hidden} != 0;"));
            [vec![format!("private byte {hidden};")], getter].concat()
        }
        (_, "usize") => panic!("the field {} would differ in size between machines", field.name),
        (_, kind) => public(format!("public {} {name};", type_name(kind))),
    }
}

/// A struct that can never grow also has a constructor.
fn structure(item: &Declaration, interface: &Interface) -> Lines {
    let name = type_name(&item.name);
    let mut body: Lines = item.members.iter().flat_map(field).chain([String::new()]).collect();
    if item.members.iter().all(|field| field.form == Form::Value) {
        let (mut parameters, mut assignments) = (Vec::new(), Vec::new());
        for field in &item.members {
            let parameter = field.name.to_lower_camel_case();
            parameters.push(format!("{} {parameter}", type_name(&field.kind)));
            assignments.push(format!("{} = {parameter};", field.name.to_upper_camel_case()));
        }
        body.extend(block(&format!("public {name}({})", parameters.join(", ")), assignments));
        body.push(String::new());
    }
    body.extend(methods_of(&item.name, interface));
    let layout = vec!["[StructLayout(LayoutKind.Sequential)]".into()];
    let declaration = block(&format!("public partial struct {name}"), body);
    [summary(&item.doc), layout, declaration, vec![String::new()]].concat()
}

/// A class that owns a native object.
fn class(item: &Declaration, interface: &Interface) -> Lines {
    let name = type_name(&item.name);
    let adopt =
        block(&format!("internal {name}(void* owned)"), vec!["SetHandle((IntPtr)owned);".into()]);
    let body = [adopt, vec![String::new()], methods_of(&item.name, interface)].concat();
    let head = format!("public sealed unsafe partial class {name} : NativeObject");
    [summary(&item.doc), block(&head, body)].concat()
}
