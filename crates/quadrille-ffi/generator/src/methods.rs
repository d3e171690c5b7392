//! Turns each C function into a C# method that pins its arrays, grows its list, and throws.
//!
//! A method's name and form follow from the function's name and types alone.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

use crate::names::{is_object, owner, summary, type_name};
use crate::source::{Declaration, Form, Interface, Variable};

pub type Lines = Vec<String>;

/// These follow no pattern, so Extras.cs wraps them.
const WRAPPED_BY_HAND: [&str; 6] = [
    "qdr_filter_exclude_all",
    "qdr_filter_ignore_materials",
    "qdr_shape_compound",
    "qdr_tile_grid_split_islands",
    "qdr_tile_grid_take_island",
    "qdr_world_split_islands",
];

/// A declaration or a statement, with its body in braces.
pub fn block(head: &str, mut body: Lines) -> Lines {
    body.pop_if(|line| line.is_empty());
    let body = body.iter().map(|line| format!("    {line}").trim_end().into());
    head.lines().chain(["{"]).map(String::from).chain(body).chain(["}".into()]).collect()
}

/// The methods of one struct or class. One that takes arrays has an overload for the whole of them.
pub fn methods_of(kind: &str, interface: &Interface) -> Lines {
    let mut lines = Lines::new();
    for function in interface.functions.iter().filter(|it| !WRAPPED_BY_HAND.contains(&&*it.name)) {
        let Some((owner, name)) = owner(&function.name).filter(|it| it.0 == kind) else { continue };
        if name == "free" {
            let body =
                vec![format!("Native.{}((void*)handle);", function.name), "return true;".into()];
            lines.extend(block("protected override bool ReleaseHandle()", body));
            lines.push(String::new());
            continue;
        }
        let has_arrays = function.members.iter().any(is_length);
        for is_whole in [false].into_iter().chain(has_arrays.then_some(true)) {
            lines.extend(summary(&function.doc));
            lines.extend(Method::new(function, owner, is_whole).write(name, interface));
            lines.push(String::new());
        }
    }
    lines
}

fn is_length(parameter: &Variable) -> bool {
    parameter.name == "length" && parameter.kind == "usize"
}

struct Method<'a> {
    function: &'a Declaration,
    owner: &'a str,
    /// The parameter that `this` stands for.
    receiver: Option<&'a Variable>,
    declared: Vec<String>,
    /// Parameters that have defaults, and so come last.
    optional: Vec<String>,
    /// The `using` and `fixed` statements that keep the arguments in place during the call.
    holds: Lines,
    /// The statements that come before the call.
    preamble: Lines,
    passed: Vec<String>,
    arrays: Vec<String>,
}

impl<'a> Method<'a> {
    fn new(function: &'a Declaration, owner: &'a str, is_whole: bool) -> Self {
        let is_input = |it: &&Variable| !["out", "capacity", "count"].contains(&&*it.name);
        let inputs = Vec::from_iter(function.members.iter().filter(is_input));
        let receiver = inputs.first().copied().filter(|it| it.kind == owner && is_object(owner));
        let [declared, optional, holds, preamble, passed, arrays] = Default::default();
        let mut method =
            Self { function, owner, receiver, declared, optional, holds, preamble, passed, arrays };
        if receiver.is_some() {
            method.holds.push("using (var self = new Lease(this))".into());
            method.passed.push("self.Pointer".into());
        }
        for input in &inputs[usize::from(receiver.is_some())..] {
            method.add(input, is_whole);
        }
        method
    }

    fn add(&mut self, parameter: &Variable, is_whole: bool) {
        let (kind, name) = (type_name(&parameter.kind), parameter.name.to_lower_camel_case());
        if is_length(parameter) {
            let arrays = self.arrays.join(", ");
            self.declared.extend((!is_whole).then(|| "int length".into()));
            let length = if is_whole { format!("Native.WholeLength({arrays})") } else { name };
            return self.passed.push(format!("Native.Length({length}, {arrays})"));
        }
        match (&*parameter.kind, parameter.form) {
            ("QdrFilter" | "QdrExport", _) => {
                self.optional.push(format!("{kind} {name} = default({kind})"))
            }
            (item, Form::Pointer { .. }) if !is_object(item) => {
                self.declared.push(format!("{kind}[] {name}"))
            }
            _ => self.declared.push(format!("{kind} {name}")),
        }
        self.passed.push(match (&*parameter.kind, parameter.form) {
            ("usize", _) => format!("Native.Size({name}, nameof({name}))"),
            (object, _) if is_object(object) => {
                self.holds
                    .push(format!("using (var {name}Lease = new Lease({name}, nameof({name})))"));
                format!("{name}Lease.Pointer")
            }
            (_, Form::Pointer { .. }) => {
                self.holds.push(format!("fixed ({kind}* {name}Items = {name})"));
                self.arrays.push(name.clone());
                format!("{name}Items")
            }
            (_, Form::Reference { .. }) => format!("&{name}"),
            _ => name,
        });
        if parameter.kind == "QdrFilter" {
            // A struct can't keep an array pinned, so a filter's lists are parameters of their own.
            self.optional.push("Id[] excluded = null, ushort[] ignoredMaterials = null".into());
            self.holds.push("fixed (Id* excludedItems = excluded)".into());
            self.holds.push("fixed (ushort* ignoredItems = ignoredMaterials)".into());
            self.preamble.push("Native.SetLists(&filter, excludedItems, excluded, ignoredItems, ignoredMaterials);".into());
        }
    }

    fn call(&self, outputs: &[&str]) -> String {
        let arguments = self.passed.iter().map(String::as_str).chain(outputs.iter().copied());
        format!("Native.{}({})", self.function.name, Vec::from_iter(arguments).join(", "))
    }

    fn write(mut self, name: &str, interface: &Interface) -> Lines {
        let out = self.function.members.iter().find(|it| it.name == "out");
        let result = self.function.result.as_deref().unwrap_or("void");
        let mut title = if name == "copy" { "CopyFrom".into() } else { name.to_upper_camel_case() };
        let checked = format!("Native.Check({});", self.call(&["&result"]));
        let (returned, statements) =
            match out.map(|out| (out.form, &*out.kind, type_name(&out.kind))) {
                None if result != "QdrStatus" => {
                    (type_name(result), vec![format!("return {};", self.call(&[]))])
                }
                None => ("void", vec![format!("Native.Check({});", self.call(&[]))]),
                Some((Form::Pointer { .. }, _, kind)) => {
                    self.declared.push(format!("Results<{kind}> results"));
                    ("void", self.fill(kind))
                }
                Some((_, object, kind)) if is_object(object) => {
                    let end = if name == "new" {
                        "SetHandle((IntPtr)result);".into()
                    } else {
                        format!("return new {kind}(result);")
                    };
                    (kind, vec!["void* result;".into(), checked, end])
                }
                Some((_, found, kind)) if may_be_absent(found, interface) => {
                    self.declared.push(format!("out {kind} result"));
                    let call = format!("Native.Check({});", self.call(&["&found"]));
                    (
                        "bool",
                        vec![
                            format!("{kind} found;"),
                            call,
                            "result = found;".into(),
                            "return found.Found;".into(),
                        ],
                    )
                }
                Some((_, value, kind)) => {
                    if self.is_getter(name, value) {
                        title = format!("Get{title}");
                    }
                    let (raw, end) = if value == "usize" {
                        ("UIntPtr", "checked((int)result.ToUInt64())")
                    } else {
                        (kind, "result")
                    };
                    (kind, vec![format!("{raw} result;"), checked, format!("return {end};")])
                }
            };
        let head = match (name, self.receiver) {
            ("new", _) => type_name(self.owner).into(),
            (_, None) => format!("static {returned} {title}"),
            (_, Some(_)) => format!("{returned} {title}"),
        };
        let statements = [self.preamble, statements].concat();
        let body = if self.holds.is_empty() {
            statements
        } else {
            block(&self.holds.join("\n"), statements)
        };
        block(
            &format!("public {head}({})", [self.declared, self.optional].concat().join(", ")),
            body,
        )
    }

    /// Calls until the list has room.
    fn fill(&self, kind: &str) -> Lines {
        let attempt = format!("status = {};", self.call(&["items", "results.Room", "&count"]));
        let pinned = block(&format!("fixed ({kind}* items = results.Items)"), vec![attempt]);
        let variables = vec!["Status status;".into(), "UIntPtr count;".into()];
        [variables, block("do", pinned), vec!["while (!results.Accept(status, count));".into()]]
            .concat()
    }

    /// Whether it reads one value from an object, and is named by a noun.
    fn is_getter(&self, name: &str, value: &str) -> bool {
        let is_read = self.receiver.is_some_and(|it| it.form == Form::Reference { is_const: true });
        is_read && value != "bool" && !["get", "preview"].iter().any(|verb| name.starts_with(verb))
    }
}

/// Whether a result has `Found`, which its method then returns. Extras.cs adds it to two of them.
fn may_be_absent(kind: &str, interface: &Interface) -> bool {
    let mut fields =
        interface.structs.iter().filter(|it| it.name == kind).flat_map(|it| &it.members);
    ["QdrHit", "QdrNearest"].contains(&kind) || fields.any(|field| field.name == "found")
}
