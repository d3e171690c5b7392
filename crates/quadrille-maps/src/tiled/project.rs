//! Finds and reads a `.tiled-project`, which alone has the defaults of classes and the names of enums.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::properties::{Class, Enum, Type, Types};
use crate::document::Node;
use crate::error::{Error, Result, listed, quoted};
use crate::files::{Files, absolute, resolve};
use crate::limits::NESTING;
use crate::map::ReadOptions;
use crate::model::{Labels, Properties};

/// The types of the project that was chosen, or else of the first that is found from `paths`.
/// The first of those is the file that was opened.
pub(super) fn read(
    paths: &[&Path],
    options: &ReadOptions,
    files: &mut Files,
    notes: &mut Vec<String>,
) -> Result<Types> {
    let mut types = Types::new(paths[0]);
    let chosen = options.project.clone();
    let Some(path) = chosen.or_else(|| paths.iter().find_map(|map| find(map, files, notes))) else {
        return Ok(types);
    };
    notes.push(format!("classes and enums are from the project {}", path.display()));
    Files::read(
        files,
        |files| files,
        &path,
        |files, root| {
            if !["propertyTypes", "folders", "objectTypesFile"].iter().any(|key| root.has(key)) {
                return Err(Error::invalid("this is not a Tiled project"));
            }
            define(root.list("propertyTypes"), &path, &mut types)?;
            // Before Tiled 1.9, the classes of tiles and objects had a file of their own.
            let old = root.text("objectTypesFile");
            if !old.is_empty() {
                let path = resolve(&path, &old);
                let read = Files::read(
                    files,
                    |files| files,
                    &path,
                    |_, root| {
                        define(
                            if root.has("items") { root.list("items") } else { root.items() },
                            &path,
                            &mut types,
                        )
                    },
                );
                notes.extend(read.err().map(|error| format!("object types are left out: {error}")));
            }
            Ok(())
        },
    )?;
    Ok(types)
}

/// The nearest project in the map's folder or above. Of several in one folder, those that list a
/// folder that holds the map come first, and then one with the map's name.
fn find(map: &Path, files: &mut Files, notes: &mut Vec<String>) -> Option<PathBuf> {
    if !files.is_on_disk() {
        return None;
    }
    let whole_path = absolute(map);
    let mut found = (0..whole_path.ancestors().count().saturating_sub(1)).find_map(|up| {
        let folder = resolve(map, &"../".repeat(up));
        let mut names = files.names_in(&folder).unwrap_or_default();
        names.retain(|name| name.ends_with(".tiled-project") && !name.starts_with('.'));
        (!names.is_empty()).then(|| Vec::from_iter(names.iter().map(|name| folder.join(name))))
    })?;
    if found.len() > 1 {
        found.sort_by_cached_key(|project| {
            let holds_map = Files::read(
                files,
                |files| files,
                project,
                |_, root| {
                    let mut folders = root.list("folders").iter();
                    Ok(folders.any(|it| {
                        whole_path.starts_with(absolute(&resolve(project, &it.to_text())))
                    }))
                },
            );
            (holds_map != Ok(true), project.file_stem() != map.file_stem())
        });
        let others = listed(found[1..].iter().map(|path| path.display().to_string()));
        notes.push(format!("other projects could be chosen: {others}"));
    }
    found.into_iter().next()
}

fn define(nodes: &[Node], path: &Path, types: &mut Types) -> Result<()> {
    let mut pending = HashMap::new();
    for node in nodes {
        let name = node.text("name").into_owned();
        if node.keyword("type") == "enum" {
            let names = node.list("values").iter().map(|name| name.to_text().into()).collect();
            let holds_flags = node.keyword("valuesAsFlags") == "true";
            types.enums.insert(name, Enum { names, holds_flags });
        } else {
            pending.insert(name, node);
        }
    }
    let mut definer = Definer { pending, depths: HashMap::new(), path, types };
    nodes.iter().try_for_each(|node| definer.class(&node.text("name"), 0).map(drop))
}

struct Definer<'a> {
    pending: HashMap<String, &'a Node<'a>>,
    /// How deep the classes within each finished class go.
    depths: HashMap<String, u64>,
    path: &'a Path,
    types: &'a mut Types,
}

impl Definer<'_> {
    /// Defines a class after those of its members, and returns its depth. Where a class holds
    /// itself, which Tiled doesn't allow, that member gets no defaults.
    fn class(&mut self, name: &str, within: u64) -> Result<u64> {
        let Some(node) = self.pending.remove(name) else {
            return Ok(self.depths.get(name).copied().unwrap_or(0));
        };
        NESTING.check(within)?;
        let members = node.list(if node.has("members") { "members" } else { "properties" });
        let mut depth = 0;
        for member in members {
            let inner = self.class(&Type::of(member).custom, within + 1)?;
            depth = depth.max(1 + inner + member.get("value").depth());
        }
        NESTING.check(depth)?;
        let defaults = self.types.listed(members, None, self.path);
        let defaults = defaults.map_err(|error| error.within(format!("class {}", quoted(name))))?;
        let member_types = members.iter().map(|it| (it.text("name").into(), Type::of(it)));
        let class = Class {
            defaults: Arc::new(Labels {
                properties: Properties::new(defaults),
                ..Labels::default()
            }),
            member_types: Arc::new(member_types.collect()),
        };
        self.types.classes.insert(name.into(), class);
        self.depths.insert(name.into(), depth);
        Ok(depth)
    }
}
