//! Builds a [`Node`] from Tiled's XML, in the form that Tiled's JSON has.

use std::borrow::Cow;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Field, Node, bad_cell};
use crate::error::{Error, Result, quoted};
use crate::limits::{Budget, LAYER_CELLS, NESTING, NODES};
use crate::text::{count_bytes, line_at, parse_cell_value};

pub(super) fn parse(text: &str) -> Result<Node<'_>> {
    check_size(text)?;
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    build(&mut reader).map_err(|error| {
        error.within(format!("line {}", line_at(text, reader.buffer_position() as usize)))
    })
}

/// Counts elements and attributes before any is kept, unless there are plainly few enough.
fn check_size(text: &str) -> Result<()> {
    if NODES.check(count_bytes(text, |byte| byte == b'<' || byte == b'=')).is_ok() {
        return Ok(());
    }
    let (mut reader, mut nodes) = (Reader::from_str(text), Budget::new(NODES));
    let mut is_in_data = false;
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) if is_in_data && tag.name().0 == "tile" => {}
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                is_in_data = matches!(tag.name().0, "data" | "chunk");
                nodes.spend(1 + count_bytes(&tag, |byte| byte == b'=') as usize)?;
            }
            // The parse that follows reports what is broken.
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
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
            (Event::GeneralRef(name), Some(element)) => {
                let text =
                    match (name.resolve_char_ref().map_err(broken)?, resolve_xml_entity(&name)) {
                        (Some(character), _) => character.to_string(),
                        (_, Some(text)) => text.into(),
                        _ => format!("&{};", &*name),
                    };
                element.push_verbatim(text.into());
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

    fn holds_prose(&self) -> bool {
        matches!(&*self.name, "property" | "item" | "text")
    }

    /// XML reads every line ending as LF.
    fn push_text(&mut self, text: Cow<'a, str>) {
        if self.holds_prose() && text.contains('\r') {
            self.push_verbatim(text.replace("\r\n", "\n").replace('\r', "\n").into());
        } else {
            self.push_verbatim(text);
        }
    }

    fn push_verbatim(&mut self, text: Cow<'a, str>) {
        let is_data = self.holds_cells() && !(self.text.is_empty() && text.trim_start().is_empty());
        match self.text.is_empty() {
            _ if !is_data && !self.holds_prose() => {}
            true => self.text = text,
            false => self.text.to_mut().push_str(&text),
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
            (_, "item" | "objecttype") => self.append("items", child),
            (_, "properties" | "data") => {
                if let Node::Record(fields) = child.into_node() {
                    self.fields.extend(fields);
                }
            }
            (_, "image") => {
                let mut image = child.into_node();
                for (from, to) in
                    [("source", "image"), ("width", "imagewidth"), ("height", "imageheight")]
                {
                    if image.has(from) {
                        self.set(to, image.take(from));
                    }
                }
            }
            (_, "polygon") => self.set("polygon", child.into_node().take("points")),
            (_, "polyline") => self.set("polyline", child.into_node().take("points")),
            (_, "text") => {
                self.set("text", Node::Record(vec![("text".into(), Node::Text(child.text))]));
            }
            (_, "ellipse" | "capsule" | "point") => {
                self.fields.push((std::mem::take(&mut child.name).into(), Node::Bool(true)));
            }
            _ => {}
        }
    }

    fn into_node(mut self) -> Node<'a> {
        if !self.cells.is_empty() {
            self.fields.push(("data".into(), Node::Cells(self.cells)));
        } else if !self.text.is_empty() && (self.lists.is_empty() || self.holds_cells()) {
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
