//! Bytes that aren't UTF-8 are an error only where they matter.

use quadrille_maps::{BoxList, Map, Options, Result};

use crate::support::*;

/// Each `~` becomes a letter of Windows-1251.
fn stray(text: &str) -> Vec<u8> {
    text.bytes().map(|byte| if byte == b'~' { 0xe6 } else { byte }).collect()
}

fn open(name: &str, text: &str) -> Result<Map> {
    Map::from_bytes(name, &stray(text), |_| unreachable!("it refers to nothing"))
}

#[test]
fn stray_bytes_in_a_title_or_comment_do_no_harm() {
    let layer = row("Solid", &[1]);
    let files = [
        ("a.csv", "~~~~~ 1\n1,0\n".into()),
        ("a.csv", "# ~~\n1,0\n".into()),
        ("a.csv", "1,0,~~\n".into()),
        ("a.txt", "~~~~~\n#.\n".into()),
        ("a.txt", "# ~~~~ ~~~\n#.\n".into()),
        (
            "a.tmx",
            tmx(&format!(
                "<!-- ~ -->{}{}{layer}",
                property("title", "~"),
                tileset(r#"name="~""#, "")
            )),
        ),
    ];
    for (name, text) in files {
        let baked = open(name, &text).unwrap().bake(&Options::new()).unwrap();
        assert_eq!(cells(&baked.layers()[0]), [[0, 0]], "{text}");
    }
    let boxes = stray("~~~\nid,x (~m),y,w,h,note\n# ~\na,0,0,1,1,~\n");
    assert_eq!(BoxList::read("a.csv", &*boxes, None).unwrap().name(0), Some("a"));
}

#[test]
fn stray_bytes_in_a_name_or_cell_are_refused_with_their_line() {
    let files = [
        ("a.csv", "1,0\n1,1~000\n".into()),
        ("a.txt", "###\n#~#\n".into()),
        ("a.tmx", tmx(&format!("<!-- Wall~ -->\n{}", row("Wall~", &[1])))),
        ("a.ldtk", "{\"levels\": [\n{\"identifier\": \"~\"}]}".into()),
    ];
    for (name, text) in files {
        assert_refused(open(name, &text), &[name, "line 2", "as UTF-8"]);
    }
    for row in ["~,0,0,1,1", "a,1~000,0,1,1"] {
        let boxes = stray(&format!("id,x,y,w,h\n{row}\n"));
        assert_refused(BoxList::read("a.csv", &*boxes, None), &["line 2", "as UTF-8"]);
    }
}

#[test]
fn stray_bytes_in_a_property_are_refused_when_it_is_used() {
    let object = format!("<object width=\"1\" height=\"1\">\n{}</object>", property("note", "a~"));
    let map = open("a.tmx", &tmx(&format!(r#"<objectgroup name="Solid">{object}</objectgroup>"#)))
        .unwrap();
    assert!(map.bake(&Options::new()).is_ok());
    assert_refused(map.objects(&Options::new()), &["line 2", "as UTF-8"]);
    let by_note = Options::new().materials("property:note".parse().unwrap());
    assert_refused(map.bake(&by_note), &["line 2", "as UTF-8"]);
}

#[test]
fn replacement_character_in_a_sound_file_is_kept() {
    let list = BoxList::read("a.csv", "id,x,y,w,h\n\u{fffd},0,0,1,1\n".as_bytes(), None).unwrap();
    assert_eq!(list.name(0), Some("\u{fffd}"));
}
