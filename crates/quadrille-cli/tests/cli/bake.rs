//! `quadrille bake` and `quadrille info`.

use serde_json::{Value, json};

use crate::support::Folder;

/// Two ledges, then a slope and a block. Below them are objects.
const LEVEL: &str = r#"<map tilewidth="16" tileheight="8" width="2" height="2">
<tileset firstgid="1" tilewidth="16" tileheight="8">
 <tile id="1"><objectgroup><object><polygon points="0,8 16,0 16,8"/></object></objectgroup></tile>
 <tile id="2" type="one-way"/>
</tileset>
<layer name="Solid" offsetx="2.5"><data encoding="csv">3,3,2,1</data></layer>
<objectgroup name="Collision">
 <object id="1" name="a &quot;door&quot;" x="1" y="20" width="4" height="6"/>
 <object id="2" x="10" y="20" width="4" height="4"><ellipse/></object>
 <object id="3" x="0" y="30"><polyline points="0,0 8,2"/></object>
</objectgroup></map>"#;

fn layers(folder: &Folder, arguments: &str) -> Value {
    let outcome = folder.run(&format!("bake {arguments} --output -"));
    let mut output: Value = serde_json::from_str(&outcome.out).expect(&outcome.err);
    assert_eq!(output["format"], 1);
    output["layers"].take()
}

#[test]
fn output_has_the_documented_format() {
    let folder = Folder::with("format", &[("level.tmx", LEVEL)]);
    let expected = json!([
        {"level": null, "name": "Solid", "cell_size": [16, 8], "offset": [2.5, 0], "solid": 4,
         "rects": [[1, 1, 1, 1]], "outlines": [],
         "shapes": [{"type": "polygon", "points": [[0, 16], [16, 8], [16, 16]], "cell": [0, 1]}],
         "one_way": [{"rect": [0, 0, 2, 1], "side": "top"}]},
        {"level": null, "name": "Collision", "cell_size": [16, 8], "offset": [0, 0], "solid": 0,
         "rects": [], "outlines": [], "one_way": [],
         "shapes": [
            {"type": "rect", "rect": [1, 20, 4, 6], "id": 1, "name": "a \"door\""},
            {"type": "circle", "center": [12, 22], "radius": 2, "id": 2},
            {"type": "polyline", "points": [[0, 30], [8, 32]], "closed": false, "id": 3}]}
    ]);
    assert_eq!(layers(&folder, "level.tmx"), expected);

    let outlined = &layers(&folder, "level.tmx --merge outline")[0];
    assert_eq!(outlined["outlines"], json!([[[1, 1], [2, 1], [2, 2], [0, 2]]]));
    assert_eq!([&outlined["rects"], &outlined["shapes"]], [&json!([]); 2]);
    assert_eq!(outlined["one_way"], expected[0]["one_way"]);
}

#[test]
fn each_merge_gives_its_count_and_the_default_is_the_minimum() {
    let folder = Folder::with("merges", &[("map.txt", ".#.\n###\n###\n###\n")]);
    let count = |merge: &str| {
        layers(&folder, &format!("map.txt{merge}"))[0]["rects"].as_array().unwrap().len()
    };
    assert_eq!(
        [" --merge cell", " --merge quadtree", " --merge greedy", ""].map(count),
        [10, 7, 3, 2]
    );
    let table = folder.run("bake map.txt").out;
    let words: Vec<_> = table.split_whitespace().collect();
    assert_eq!(words[..7], ["layer", "cells", "rectangles", "time", "-", "10", "2"]);
}

#[test]
fn materials_are_listed_beside_their_rectangles() {
    let folder = Folder::with("materials", &[("map.csv", "1,1,7\n")]);
    let layer = &layers(&folder, "map.csv --materials values")[0];
    assert_eq!(layer["rects"], json!([[0, 0, 2, 1], [2, 0, 1, 1]]));
    assert_eq!(layer["rect_materials"], json!([1, 7]));
}

#[test]
fn failure_leaves_earlier_output_and_no_other_file() {
    let files = [("good.txt", "##\n"), ("bad.csv", "1,0\n1\n"), ("out.json", "earlier")];
    let folder = Folder::with("failure", &files);
    folder.assert_fails("bake bad.csv --output out.json", "bad.csv: line 2");
    folder.assert_fails("bake good.txt --output out.json --picture no/such.png", "no/such.png");
    folder.assert_fails("bake good.txt --output ./good.txt", "is also the map");
    assert_eq!([folder.text("out.json"), folder.text("good.txt")], ["earlier", "##\n"]);
    assert_eq!(folder.0.read_dir().unwrap().count(), files.len());
    assert!(folder.run("bake good.txt --output out.json").is_ok);
    assert!(folder.text("out.json").contains("[0, 0, 2, 1]"));
}

#[test]
#[cfg(unix)]
fn output_has_the_usual_permissions_or_those_of_the_file_that_it_replaces() {
    use std::fs::{Permissions, metadata, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with("permissions", &[("map.txt", "##\n"), ("old.json", "")]);
    set_permissions(folder.0.join("old.json"), Permissions::from_mode(0o640)).unwrap();
    symlink("old.json", folder.0.join("link.json")).unwrap();
    assert!(folder.run("bake map.txt -o new.json").is_ok);
    assert!(folder.run("bake map.txt -o link.json").is_ok);
    let mode = |name| metadata(folder.0.join(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("new.json"), mode("old.json")], [mode("map.txt"), 0o640]);
    assert_eq!(folder.text("old.json"), folder.text("new.json"));
}

#[test]
fn names_stay_text_in_svg_and_on_the_terminal() {
    let level = LEVEL.replace(r#""Solid""#, "\"Solid &lt;b>&amp;\x1b[2J\"");
    let folder = Folder::with("escapes", &[("level.tmx", &level)]);
    for arguments in ["bake level.tmx --picture map.svg", "info level.tmx"] {
        let outcome = folder.run(arguments);
        assert!(outcome.out.contains(r"Solid <b>&\u{1b}[2J") && !outcome.err.contains('\x1b'));
    }
    assert!(folder.text("map.svg").contains(r"<title>Solid &lt;b&gt;&amp;\u{1b}[2J</title>"));
}

#[test]
fn picture_leaves_holes_clear() {
    let folder = Folder::with("holes", &[("ring.txt", "###\n#.#\n###\n")]);
    for merge in ["minimum", "outline"] {
        assert!(folder.run(&format!("bake ring.txt --merge {merge} --picture ring.png")).is_ok);
        let [margin, wall, hole] = [0.0, 0.2, 0.5].map(|x| folder.colour("ring.png", [x, 0.5]));
        assert!(margin == hole && wall != hole);
    }
}

#[test]
fn info_lists_layers_and_values() {
    let outcome = Folder::with("info", &[("level.tmx", LEVEL)]).run("info level.tmx");
    for part in ["Solid", "2 x 2", "16 x 8", "1 (1), 2 (1), 3 one-way (2)", "3 objects"] {
        assert!(outcome.out.contains(part), "{}", outcome.out);
    }
}

#[test]
fn objects_are_a_further_key_with_typed_properties() {
    let map = r#"<map tilewidth="8" tileheight="8" width="2" height="1"><objectgroup name="Things">
     <object id="4" name="start" x="1" y="2"><point/></object>
     <object id="5" type="Door" x="10" y="20" width="4" height="2" rotation="90">
      <properties><property name="to" type="object" value="4"/></properties></object>
    </objectgroup></map>"#;
    let project = r#"{"propertyTypes": [{"name": "Door", "type": "class", "members": [
     {"name": "max_hp", "type": "float", "value": 3}]}]}"#;
    let folder = Folder::with("objects", &[("level.tmx", LEVEL), ("game.tiled-project", project)]);
    std::fs::create_dir(folder.0.join("maps")).unwrap();
    std::fs::write(folder.0.join("maps/a.tmx"), map).unwrap();
    assert!(!folder.run("bake level.tmx -o -").out.contains("\"objects\""));
    assert!(folder.run("info maps/a.tmx").out.contains("2 objects: Door (1)"));

    let outcome = folder.run("bake maps/a.tmx --objects -o -");
    assert!(outcome.err.contains("from the project game.tiled-project"), "{}", outcome.err);
    let expected = json!({"format": 1, "layers": [],
        "objects": [
            {"id": 4, "name": "start", "class": "", "level": null, "layer": "Things",
             "position": [1, 2], "rotation": 0, "size": [0, 0], "visible": true,
             "shapes": [{"type": "point", "point": [1, 2]}], "properties": {}},
            {"id": 5, "name": "", "class": "Door", "level": null, "layer": "Things",
             "position": [10, 20], "rotation": 90, "size": [4, 2], "visible": true,
             "shapes": [{"type": "polygon", "points": [[10, 20], [10, 24], [8, 24], [8, 20]]}],
             "properties": {"max_hp": {"type": "float", "value": 3.0},
                            "to": {"type": "object", "value": 4, "index": 0}}}],
        "levels": [{"name": null, "class": "", "depth": null, "rect": [0, 0, 16, 8], "properties": {}}]});
    assert_eq!(serde_json::from_str::<Value>(&outcome.out).unwrap(), expected);
    folder.assert_fails("bake maps/a.tmx --objects --project level.tmx", "not a Tiled project");
}

#[test]
fn depth_is_named_and_can_be_chosen() {
    let level = |name: &str, depth: i32| {
        let layer = json!({"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8,
            "__cWid": 1, "__cHei": 1, "intGridCsv": [1]});
        json!({"identifier": name, "worldX": 0, "worldY": 0, "worldDepth": depth, "layerInstances": [layer]})
    };
    let project = json!({"levels": [level("Cellar", -2), level("Attic", 1)]}).to_string();
    let folder = Folder::with("depth", &[("a.ldtk", &project)]);
    for (arguments, depth) in [("a.ldtk", 1), ("a.ldtk --depth -2", -2)] {
        let layers = layers(&folder, arguments);
        assert_eq!((&layers[0]["depth"], &layers[1]), (&json!(depth), &Value::Null));
    }
    assert!(folder.run("info a.ldtk").out.contains("Cellar  -2     Walls"));
}
