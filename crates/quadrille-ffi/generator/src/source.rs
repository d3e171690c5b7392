//! Reads the C interface's declarations from its Rust source.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use quote::quote;
use syn::{
    Attribute, Expr, FnArg, GenericArgument, Item, Lit, Pat, PathArguments, ReturnType, Type,
    Visibility,
};

#[derive(Default)]
pub struct Interface {
    /// Structs that C sees only through a pointer.
    pub objects: Vec<Declaration>,
    pub structs: Vec<Declaration>,
    pub functions: Vec<Declaration>,
    /// Names for integers, which constants may belong to.
    pub aliases: Vec<Variable>,
    pub constants: Vec<(Variable, u64)>,
}

/// A struct with its fields, or a function with its parameters.
#[derive(Default)]
pub struct Declaration {
    pub name: String,
    pub doc: String,
    pub members: Vec<Variable>,
    /// What a function returns.
    pub result: Option<String>,
    /// A function in Rust, without its docs and body.
    pub declaration: String,
}

/// Anything that has a name and a type.
pub struct Variable {
    pub name: String,
    pub doc: String,
    /// The type, without the pointers around it.
    pub kind: String,
    pub form: Form,
}

/// What stands around a type.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Value,
    Array(u64),
    /// A reference, to one value.
    Reference {
        is_const: bool,
    },
    /// A raw pointer, which is to an array unless it is to an object.
    Pointer {
        is_const: bool,
    },
}

/// The items of every file in a folder and below, in order of their paths.
pub fn items_in(folder: &Path) -> Result<Vec<Item>> {
    let mut paths = fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut items = Vec::new();
    for path in paths {
        if path.is_dir() {
            items.extend(items_in(&path)?);
        } else if path.extension().is_some_and(|end| end == "rs") {
            let file = syn::parse_file(&fs::read_to_string(&path)?);
            items.extend(file.with_context(|| path.display().to_string())?.items);
        }
    }
    Ok(items)
}

pub fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

impl Interface {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut interface = Self::default();
        for item in items_in(folder)? {
            interface.add(item);
        }
        Ok(interface)
    }

    fn add(&mut self, item: Item) {
        match item {
            Item::Struct(item) if is_public(&item.vis) => {
                let named = Declaration {
                    name: item.ident.to_string(),
                    doc: doc(&item.attrs),
                    ..Declaration::default()
                };
                if item.attrs.iter().any(|it| it.path().is_ident("repr")) {
                    let field =
                        |it: &syn::Field| Some(variable(it.ident.as_ref()?, &it.attrs, &it.ty));
                    self.structs.push(Declaration {
                        members: item.fields.iter().filter_map(field).collect(),
                        ..named
                    });
                } else {
                    self.objects.push(named);
                }
            }
            Item::Fn(item) if item.sig.abi.is_some() => {
                let parameter = |argument: &FnArg| {
                    let FnArg::Typed(typed) = argument else { return None };
                    let Pat::Ident(name) = &*typed.pat else { return None };
                    Some(variable(&name.ident, &[], &typed.ty))
                };
                let signature = &item.sig;
                self.functions.push(Declaration {
                    name: signature.ident.to_string(),
                    doc: doc(&item.attrs),
                    members: signature.inputs.iter().filter_map(parameter).collect(),
                    result: match &signature.output {
                        ReturnType::Default => None,
                        ReturnType::Type(_, result) => Some(unwrap(result).0),
                    },
                    declaration: quote!(#[unsafe(no_mangle)] #signature {}).to_string(),
                });
            }
            Item::Type(item) if is_public(&item.vis) => {
                self.aliases.push(variable(&item.ident, &item.attrs, &item.ty));
            }
            Item::Const(item) if is_public(&item.vis) => {
                self.constants
                    .push((variable(&item.ident, &item.attrs, &item.ty), number(&item.expr)));
            }
            _ => {}
        }
    }
}

fn variable(name: &syn::Ident, attributes: &[Attribute], of_type: &Type) -> Variable {
    let (kind, form) = unwrap(of_type);
    Variable { name: name.to_string(), doc: doc(attributes), kind, form }
}

/// A type's innermost name, and its outermost form. `Option`, `Box` and `MaybeUninit` are nothing
/// to C.
pub fn unwrap(of_type: &Type) -> (String, Form) {
    match of_type {
        Type::Array(array) => (unwrap(&array.elem).0, Form::Array(number(&array.len))),
        Type::Reference(to) => {
            (unwrap(&to.elem).0, Form::Reference { is_const: to.mutability.is_none() })
        }
        Type::Ptr(to) => (unwrap(&to.elem).0, Form::Pointer { is_const: to.mutability.is_none() }),
        Type::Path(path) => {
            let last = path.path.segments.last().expect("a path has a segment");
            if let PathArguments::AngleBracketed(list) = &last.arguments
                && let Some(GenericArgument::Type(inner)) = list.args.first()
            {
                return unwrap(inner);
            }
            (last.ident.to_string(), Form::Value)
        }
        _ => (String::new(), Form::Value),
    }
}

fn number(expression: &Expr) -> u64 {
    match expression {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse().unwrap(),
        _ => panic!("{} is not a plain number", quote!(#expression)),
    }
}

fn doc(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    };
    String::from_iter(attributes.iter().filter_map(line)).trim().into()
}
