//! Puts any bytes through a reader and all that follows it. The fuzz targets share this file.

use std::path::Path;

use quadrille::World;
use quadrille_maps::{BoxList, Map, Materials, Objects, Options, ReadOptions, Rule, Value};

/// This byte parts the files of one input. After the file that is opened may come a tileset,
/// template or level, then a Tiled project, then a world's XML map, and then its JSON map.
pub const FILE_SEPARATOR: u8 = 0x1e;

/// Reads a map, bakes it and lists its objects in several ways, and inserts all that. Returns
/// whether it could be read.
///
/// Panics if an error doesn't name the file, a bake gives nothing, or a reference goes astray.
pub fn map(name: &str, input: &[u8]) -> bool {
    let is_split = |byte: &u8| *byte == FILE_SEPARATOR && !name.ends_with(".png");
    let files: Vec<_> = input.splitn(5, is_split).collect();
    let fetch = |path: &Path| {
        let place = match path.extension().and_then(|end| end.to_str()) {
            Some("tiled-project") => 2,
            Some("tmx") => 3,
            Some("tmj") => 4,
            _ => 1,
        };
        Ok(files.get(place).copied().unwrap_or_default().to_vec())
    };
    let mut options = ReadOptions::new().neighbors(["room_2_1.tmj", "room_0_-3.tmx"]);
    if files.len() > 2 {
        options = options.project("../game.tiled-project");
    }
    let map = match Map::from_bytes_with(name, files[0], &options, fetch) {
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
        Options::new().solid(Rule::names(["Solid"]).with_shapes()).depth(-1),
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
        match map.objects(&options) {
            Ok(objects) => check_objects(&objects),
            Err(error) => check_message(name, &error.to_string()),
        }
    }
    true
}

fn check_objects(objects: &Objects) {
    let mut world = World::new();
    for (index, object) in objects.iter().enumerate() {
        assert_eq!(object.index, index);
        // The world refuses what reaches beyond its coordinates.
        let _ = (world.insert(object.sensor()), world.insert(object.collider()));
        let values = object.properties.iter().flat_map(|(_, it)| it.items().iter().chain([it]));
        for value in values {
            if let (Value::Object { id, .. }, Some(target)) = (value, objects.follow(value)) {
                assert_eq!(*id, target.id);
            }
        }
    }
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
