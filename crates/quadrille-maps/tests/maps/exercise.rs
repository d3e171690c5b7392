//! Puts any bytes through a reader and all that follows it. The fuzz targets share this file.

use quadrille::World;
use quadrille_maps::{BoxList, Map, Materials, Options, Rule};

/// What follows this byte in the input is given for every file that the map refers to.
pub const FILE_SEPARATOR: u8 = 0x1e;

/// Reads a map, bakes it in several ways, and inserts it. Returns whether it could be read.
///
/// Panics if an error doesn't name the file, or a bake gives nothing.
pub fn map(name: &str, input: &[u8]) -> bool {
    let is_split = |byte: &u8| *byte == FILE_SEPARATOR && !name.ends_with(".png");
    let mut files = input.splitn(2, is_split);
    let (bytes, other) = (files.next().unwrap_or_default(), files.next().unwrap_or_default());
    let map = match Map::from_bytes(name, bytes, |_| Ok(other.to_vec())) {
        Ok(map) => map,
        Err(error) => {
            check_message(name, &error.to_string());
            return false;
        }
    };
    for layer in map.layers() {
        let _ = (layer.size(), layer.values(), layer.object_count());
    }
    let by_property = Options::new().solid(Rule::property("solid")).one_way(Rule::values([2]));
    let choices = [
        Options::new(),
        Options::new().solid(Rule::any()).materials(Materials::Values),
        by_property.materials(Materials::Property("material".into())).y_up().scale(0.5),
    ];
    for options in choices {
        match map.bake(&options) {
            Ok(baked) => {
                let mut world = World::new();
                let inserted = baked.insert_into(&mut world);
                assert_eq!(inserted.is_err(), world.is_empty());
            }
            Err(error) => check_message(name, &error.to_string()),
        }
    }
    true
}

/// Reads a list of boxes, and returns whether it could. Panics if an index would refuse them.
pub fn boxes(name: &str, input: &[u8]) -> bool {
    let list = BoxList::read(name, input, None);
    match &list {
        Ok(list) => {
            quadrille::BoxIndex::new().rebuild(list.boxes()).expect("the boxes are valid");
            assert!((0..list.boxes().len()).all(|item| list.name(item) != Some("")));
        }
        Err(error) => check_message(name, &error.to_string()),
    }
    list.is_ok()
}

fn check_message(name: &str, message: &str) {
    assert!(message.starts_with(name) && !message.contains(char::is_control), "{message:?}");
}
