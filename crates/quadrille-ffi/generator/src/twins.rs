//! Lists the library's public calls and fields that have no twin in C.
//!
//! The twin of `Mover::step_height` is `qdr_mover_step_height`, `QdrMover.step_height` or
//! `QDR_MOVER_STEP_HEIGHT`, unless `twins.txt` names another, or says why there is none.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use heck::ToSnakeCase;
use syn::{ImplItem, Item, UseTree};

use crate::source::{Interface, is_public, items_in, unwrap};

pub fn check(interface: &Interface, library: &Path, table: &str) -> Result<()> {
    let in_c = names_in_c(interface);
    let mut left = public_members(library)?;
    let total = left.len();
    left.retain(|(owner, name)| {
        let function = format!("qdr_{}_{name}", owner.to_snake_case());
        let twins = [format!("Qdr{owner}.{name}"), function.to_uppercase(), function];
        !twins.iter().any(|twin| in_c.contains(twin))
    });

    let (mut faults, mut excused) = (Vec::new(), 0);
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (owner, rest) = line.split_once(": ").with_context(|| format!("no type in: {line}"))?;
        let (names, twins) =
            rest.split_once(" = ").with_context(|| format!("no twin in: {line}"))?;
        let before = left.len();
        for name in names.split(' ') {
            let count = left.len();
            left.retain(|it| it.0 != owner || (name != "*" && it.1 != name));
            if left.len() == count {
                faults.push(format!("twins.txt needs no entry for {owner}::{name}"));
            }
        }
        if twins.starts_with("none, ") {
            excused += before - left.len();
        } else {
            let absent = twins.split(' ').filter(|&twin| !in_c.contains(twin));
            faults
                .extend(absent.map(|twin| format!("twins.txt names {twin}, which C doesn't have")));
        }
    }
    faults.extend(left.iter().map(|(owner, name)| format!("{owner}::{name} has no twin in C")));
    ensure!(faults.is_empty(), "add to the C interface, or to twins.txt:\n{}", faults.join("\n"));
    println!(
        "{} of {total} have a twin in C, and twins.txt says why the rest don't",
        total - excused
    );
    Ok(())
}

fn names_in_c(interface: &Interface) -> BTreeSet<String> {
    let mut names = BTreeSet::from_iter(interface.constants.iter().map(|it| it.0.name.clone()));
    names.extend(interface.functions.iter().chain(&interface.structs).map(|it| it.name.clone()));
    for item in &interface.structs {
        names.extend(item.members.iter().map(|field| format!("{}.{}", item.name, field.name)));
    }
    names
}

/// The public methods and fields of the types that the library exports.
fn public_members(library: &Path) -> Result<BTreeSet<(String, String)>> {
    let mut exported = BTreeSet::new();
    for item in syn::parse_file(&std::fs::read_to_string(library.join("lib.rs"))?)?.items {
        if let Item::Use(item) = item
            && is_public(&item.vis)
        {
            add_leaves(&item.tree, &mut exported);
        }
    }
    let mut members = BTreeSet::new();
    for item in items_in(library)? {
        let (owner, names): (_, Vec<_>) = match item {
            Item::Impl(item) if item.trait_.is_none() => {
                let method = |item| match item {
                    ImplItem::Fn(method) if is_public(&method.vis) => Some(method.sig.ident),
                    _ => None,
                };
                (unwrap(&item.self_ty).0, item.items.into_iter().filter_map(method).collect())
            }
            Item::Struct(item) if is_public(&item.vis) => {
                let fields = item.fields.into_iter().filter(|field| is_public(&field.vis));
                (item.ident.to_string(), fields.filter_map(|field| field.ident).collect())
            }
            _ => continue,
        };
        if exported.contains(&owner) {
            members.extend(names.iter().map(|name| (owner.clone(), name.to_string())));
        }
    }
    Ok(members)
}

fn add_leaves(tree: &UseTree, names: &mut BTreeSet<String>) {
    match tree {
        UseTree::Path(path) => add_leaves(&path.tree, names),
        UseTree::Group(group) => group.items.iter().for_each(|item| add_leaves(item, names)),
        UseTree::Name(name) => _ = names.insert(name.ident.to_string()),
        UseTree::Rename(_) | UseTree::Glob(_) => {
            panic!("the library exports by a rename or a glob")
        }
    }
}
