//! Reads Tiled's objects, and the templates that they start from.

use std::path::Path;
use std::sync::Arc;

use super::Reader;
use crate::document::{Node, coordinate, required};
use crate::error::{Error, Result, quoted};
use crate::files::resolve;
use crate::model::{Form, Labels, Object, Palette};
use crate::text::cell_value;

impl Reader<'_, '_> {
    pub(super) fn objects(
        &mut self,
        group: &Node,
        palette: &Palette,
        from: &Path,
    ) -> Result<Vec<Object>> {
        let read = |(node, place): (&Node, u32)| {
            // Old files have no ids.
            let id = node.count("id")?.unwrap_or(place);
            let object = self.object(node, palette, from);
            object
                .map(|object| Object { id, ..object })
                .map_err(|e| e.within(format!("object {id}")))
        };
        group.list("objects").iter().zip(1..).map(read).collect()
    }

    /// An object's own fields override its template's.
    fn object(&mut self, node: &Node, palette: &Palette, from: &Path) -> Result<Object> {
        let base = match node.has("template") {
            true => self.template(&resolve(from, &node.text("template")))?,
            false => Object::default(),
        };
        let parent = node.has("template").then_some(base.labels);
        Ok(Object {
            id: 0,
            labels: Arc::new(Labels { parent, ..self.types.labels(node, "type", from)? }),
            position: node.pixel_pair(["x", "y"], [0.0; 2])?,
            size: node.pixel_pair(["width", "height"], base.size)?,
            degrees: node.pixels("rotation")?.unwrap_or(base.degrees),
            is_hidden: match &*node.keyword("visible") {
                "" => base.is_hidden,
                visible => matches!(visible, "0" | "false"),
            },
            form: form(node, palette)?.unwrap_or(base.form),
        })
    }

    fn template(&mut self, path: &Path) -> Result<Object> {
        if let Some(known) = self.templates.get(path) {
            return known.clone();
        }
        let template = self.external(path, |reader, root| {
            let tileset = root.has("tileset").then(|| std::slice::from_ref(root.get("tileset")));
            let palette = reader.palette(tileset.unwrap_or_default(), path)?;
            let object = required("the object", root.has("object").then(|| root.get("object")))?;
            reader.object(object, &palette, path)
        });
        self.templates.insert(path.into(), template.clone());
        template
    }
}

/// The form that this node names, if any.
fn form(node: &Node, palette: &Palette) -> Result<Option<Form>> {
    let flag = |key| node.has(key) && node.keyword(key) != "false";
    let gid =
        if node.has("gid") { node.checked("gid", "a tile number", cell_value)? } else { None };
    let gid = gid.filter(|&gid| gid != 0);
    Ok(Some(match gid {
        Some(gid) => Form::Tile(gid, palette.clone()),
        None if node.has("polygon") => Form::Polygon(points(node.get("polygon"))?),
        None if node.has("polyline") => Form::Polyline(points(node.get("polyline"))?),
        None if flag("ellipse") => Form::Ellipse,
        None if flag("capsule") => Form::Capsule,
        None if flag("point") => Form::Point,
        None if flag("text") => Form::Text(node.get("text").text("text").into()),
        None => return Ok(None),
    }))
}

/// XML has `x,y x,y`, and JSON a list of objects.
fn points(node: &Node) -> Result<Arc<[[f64; 2]]>> {
    if let Node::List(points) = node {
        return points.iter().map(|point| point.pixel_pair(["x", "y"], [0.0; 2])).collect();
    }
    let number = |text: &str| text.parse().ok().and_then(coordinate);
    let parse = |point: &str| {
        let pair = point.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
        pair.ok_or_else(|| {
            Error::invalid(format!("{} is not a point x,y within 1e9", quoted(point)))
        })
    };
    node.to_text().replace(", ", ",").split_whitespace().map(parse).collect()
}
