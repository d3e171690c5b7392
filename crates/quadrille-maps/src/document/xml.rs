//! Builds a [`Node`] from Tiled's XML, in the form that Tiled's JSON has.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Field, Node, bad_cell};
use crate::error::{Error, Result, quoted};
use crate::limits::{Budget, LAYER_CELLS, NESTING, NODES};
use crate::text::{line_at, parse_cell_value};

pub(super) fn parse(text: &str) -> Result<Node<'_>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    build(&mut reader).map_err(|error| {
        error.within(format!("line {}", line_at(text, reader.buffer_position() as usize)))
    })
}

fn broken(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("broken XML: {cause}"))
}

fn build<'a>(reader: &mut Reader<&'a [u8]>) -> Result<Node<'a>> {
    let mut open: Vec<Element> = Vec::new();
    let mut nodes = Budget::new(NODES);
    loop {
        match (reader.read_event().map_err(broken)?, open.last_mut()) {
            (Event::Start(tag), Some(parent)) if parent.holds_cells() && tag.name().0 == "tile" => {
                parent.push_cell(&tag)?;
                reader.read_to_end(tag.name()).map_err(broken)?;
            }
            (Event::Start(tag), _) => {
                NESTING.check(open.len() as u64)?;
                let element = Element::new(&tag)?;
                nodes.spend(element.fields.len() + 1)?;
                open.push(element);
            }
            (Event::End(_), _) => {
                let closed = open.pop().ok_or_else(|| broken("a closing tag comes first"))?;
                match open.last_mut() {
                    Some(parent) => parent.adopt(closed),
                    None => return Ok(closed.into_root()),
                }
            }
            (Event::Text(text), Some(element)) => element.push_text(text.into_inner()),
            (Event::CData(text), Some(element)) => element.push_text(text.into_inner()),
            // Some writers escape the line breaks in cell data.
            (Event::GeneralRef(reference), Some(element)) => {
                let character = reference.resolve_char_ref().map_err(broken)?.unwrap_or('&');
                element.push_text(character.to_string().into());
            }
            (Event::Eof, Some(element)) => {
                return Err(broken(format!("the file ends inside {}", quoted(&element.name))));
            }
            (Event::Eof, None) => return Err(broken("there is no element")),
            _ => {}
        }
    }
}

/// An element that is being read.
struct Element<'a> {
    name: String,
    fields: Vec<Field<'a>>,
    /// Children that JSON keeps in lists, by the list's name.
    lists: Vec<(&'static str, Vec<Node<'a>>)>,
    text: Cow<'a, str>,
    cells: Vec<u32>,
}

impl<'a> Element<'a> {
    fn new(tag: &BytesStart) -> Result<Self> {
        let mut fields = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(broken)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(broken)?;
            fields.push((attribute.key.0.to_owned().into(), Node::Text(value.into_owned().into())));
        }
        let name = tag.local_name().into_inner().to_ascii_lowercase();
        Ok(Self { name, fields, lists: Vec::new(), text: Cow::Borrowed(""), cells: Vec::new() })
    }

    fn holds_cells(&self) -> bool {
        matches!(&*self.name, "data" | "chunk")
    }

    fn push_cell(&mut self, tag: &BytesStart) -> Result<()> {
        let gid = tag.try_get_attribute("gid").map_err(broken)?.map_or("0".into(), |gid| gid.value);
        let cell = parse_cell_value(gid.trim()).ok_or_else(|| bad_cell(self.cells.len(), &gid))?;
        self.cells.push(cell);
        LAYER_CELLS.check(self.cells.len() as u64)
    }

    fn push_text(&mut self, text: Cow<'a, str>) {
        if self.text.is_empty() {
            if !text.trim_start().is_empty() {
                self.text = text;
            }
        } else if self.holds_cells() {
            self.text.to_mut().push_str(&text);
        }
    }

    fn set(&mut self, key: &'static str, value: Node<'a>) {
        self.fields.push((key.into(), value));
    }

    fn append(&mut self, list: &'static str, child: Self) {
        match self.lists.iter_mut().find(|(name, _)| *name == list) {
            Some((_, items)) => items.push(child.into_node()),
            None => self.lists.push((list, vec![child.into_node()])),
        }
    }

    fn append_layer(&mut self, kind: &'static str, mut child: Self) {
        child.fields.insert(0, ("type".into(), Node::Text(kind.into())));
        self.append("layers", child);
    }

    /// Puts a finished child where JSON would have it. Others are dropped.
    fn adopt(&mut self, mut child: Self) {
        match (&*self.name, &*child.name) {
            ("template", "tileset") => self.set("tileset", child.into_node()),
            ("template", "object") => self.set("object", child.into_node()),
            ("tile", "objectgroup") => self.set("objectgroup", child.into_node()),
            (_, "tileoffset") => self.set("tileoffset", child.into_node()),
            (_, "layer") => self.append_layer("tilelayer", child),
            (_, "objectgroup") => self.append_layer("objectgroup", child),
            (_, "group") => self.append_layer("group", child),
            (_, "tileset") => self.append("tilesets", child),
            (_, "tile") => self.append("tiles", child),
            (_, "object") => self.append("objects", child),
            (_, "chunk") => self.append("chunks", child),
            (_, "property") => self.append("properties", child),
            (_, "properties" | "data") => {
                if let Node::Record(fields) = child.into_node() {
                    self.fields.extend(fields);
                }
            }
            (_, "image") => {
                let mut image = child.into_node();
                self.set("imagewidth", image.take("width"));
                self.set("imageheight", image.take("height"));
            }
            (_, "polygon") => self.set("polygon", child.into_node().take("points")),
            (_, "polyline") => self.set("polyline", child.into_node().take("points")),
            (_, "ellipse" | "capsule" | "point" | "text") => {
                self.fields
                    .push((std::mem::take(&mut child.name).into(), Node::Text("true".into())));
            }
            _ => {}
        }
    }

    fn into_node(mut self) -> Node<'a> {
        if !self.cells.is_empty() {
            self.fields.push(("data".into(), Node::Cells(self.cells)));
        } else if !self.text.is_empty() {
            let key = if self.holds_cells() { "data" } else { "value" };
            self.fields.push((key.into(), Node::Text(self.text)));
        }
        self.fields
            .extend(self.lists.into_iter().map(|(key, items)| (key.into(), Node::List(items))));
        Node::Record(self.fields)
    }

    fn into_root(mut self) -> Node<'a> {
        self.fields.insert(0, ("type".into(), Node::Text(self.name.clone().into())));
        self.into_node()
    }
}
