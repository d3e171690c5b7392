//! What a bake tells the user about its choices.

use crate::error::quoted;
use crate::model::Layer;

/// More than this would not be read.
const MOST_NOTES: usize = 100;

/// Notes in the order that they were made. Those repeated by each level appear once.
#[derive(Default)]
pub(super) struct Notes(pub Vec<String>);

impl Notes {
    pub fn add(&mut self, layer: &Layer, note: &str) {
        let place = layer.name().map(|name| format!("layer {}: ", quoted(name)));
        self.add_general(place.unwrap_or_default() + note);
    }

    pub fn add_general(&mut self, note: String) {
        match self.0.len() {
            _ if self.0.contains(&note) => {}
            ..MOST_NOTES => self.0.push(note),
            MOST_NOTES => self.0.push("further notes are left out".into()),
            _ => {}
        }
    }
}
