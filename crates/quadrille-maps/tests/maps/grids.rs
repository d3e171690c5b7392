//! CSV, text and PNG maps, as people and programs save them.

use quadrille_maps::{Map, Options, Result, Rule};

use crate::support::*;

/// What every map here draws.
const CORNER: [[i32; 2]; 4] = [[0, 0], [0, 1], [1, 1], [2, 1]];

fn solid(name: &str, bytes: &[u8], options: &Options) -> Result<Vec<[i32; 2]>> {
    let map = Map::from_bytes(name, bytes, |_| unreachable!("a plain grid refers to nothing"))?;
    Ok(cells(&map.bake(options)?.layers()[0]))
}

#[test]
fn csv_and_text_read_alike_however_they_are_saved() {
    let files = [
        "1,0,0\n1,2,1\n",
        "1,0,0,\n1,2,1\n",
        "0,-1,-1\n0,-2147483647,5\n",
        "1;0;0\n\n1;2;1\n;;\n",
        "1,0;0,0;0,0\n1,0;2,0;1,0\n",
        "1\t0\t0\n1\t1,200\t1\n",
        " 1 , 0 , 0 \n\"1\",\"2\",\"1\"\n",
        "1 0 0\n1  2  1\n",
        "Level 1,,\n\nA,B,C\n1,0,0\n1,2,1\n",
        "# exported today\n1,0,0,top\n1,2,1,floor\n",
        "1,,\n1,2,1\n",
        "#..\n###\n",
        "#\n###\n",
        "The first level\n\n#.P\n###\n",
        "#;.;.\n#;#;#\n",
    ];
    for text in files {
        for bytes in encodings(text) {
            assert_eq!(solid("map.csv", &bytes, &Options::new()), Ok(CORNER.into()), "{text:?}");
        }
    }
}

#[test]
fn empty_value_is_reported_and_can_be_overridden() {
    let notes =
        |text| read(&[("map.csv", text)]).unwrap().bake(&Options::new()).unwrap().notes().concat();
    assert!(notes("0,1\n").contains("0 is empty") && notes("-1,0\n").contains("0 is a tile"));
    assert_eq!(solid("map.csv", b"0,1\n", &Options::new().empty(-1)), Ok(vec![[0, 0], [1, 0]]));
    assert_eq!(solid("map.csv", b"0,1,-1\n", &Options::new().empty(0)), Ok(vec![[1, 0]]));
}

#[test]
fn other_characters_are_solid_on_request() {
    let options = Options::new().solid(Rule::names(["#", "X"]));
    assert_eq!(solid("map.txt", b"Xx.\n#X#\n", &options), Ok(CORNER.into()));
    assert_eq!(solid("map.txt", b"X .\n#=#\n", &any()), Ok(CORNER.into()));
}

#[test]
fn faulty_cell_is_named_and_never_skipped() {
    let cases = [
        ("1,0,0\n1,x,1\n", r#"line 2, column 2: "x""#),
        ("#DIV/0!,0,0\n1,1,1\n", r##"line 1, column 1: "#DIV/0!""##),
        ("(1),(1),0,5\n1,1,1,0\n", r#"line 1, column 1: "(1)""#),
        ("1,0,0\n1,1\n", "line 2: 2 numbers, but line 1 has 3"),
        ("1001\n1111\n", "no separators"),
        ("#\t#\n####\n", "tab"),
    ];
    for (text, cause) in cases {
        assert_refused(read(&[("map.csv", text)]), &["map.csv", cause]);
    }
}

#[test]
fn opaque_is_solid_if_there_is_transparency_and_otherwise_dark() {
    use png::ColorType::{Grayscale, Rgb, Rgba};
    let cases: [(_, &[u8], &[u8]); 4] = [
        (Grayscale, &[100], &[200]),
        (Rgb, &[0, 0, 255], &[255, 255, 0]),
        (Rgba, &[0, 0, 0, 255], &[255, 255, 255, 255]),
        (Rgba, &[255, 255, 255, 255], &[0, 0, 0, 0]),
    ];
    for (colour, wall, air) in cases {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 3, 2);
        encoder.set_color(colour);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&[wall, air, air, wall, wall, wall].concat())
            .unwrap();
        assert_eq!(solid("map.png", &bytes, &Options::new()), Ok(CORNER.into()));
        assert_eq!(solid("map.png", &bytes, &Options::new().empty(1)), Ok(vec![[1, 0], [2, 0]]));
    }
}

#[test]
fn map_with_blank_cells_skips_comments_and_refuses_rows_of_another_width() {
    assert_eq!(solid("map.csv", b"1,,\n# a, b, c\n1,2,1\n", &Options::new()), Ok(CORNER.into()));
    for (row, cause) in [("1,2", "2 cells, but line 1 has 3"), ("1,2,1,1", "4 cells")] {
        assert_refused(read(&[("map.csv", &format!("1,,\n{row}\n"))]), &["line 2", cause]);
    }
}

#[test]
fn short_comment_does_not_make_numbers_a_drawing() {
    for comment in ["# 3x2", "# x, y", "# v2"] {
        let text = format!("{comment}\n1,0,0\n1,2,1\n");
        assert_eq!(solid("map.csv", text.as_bytes(), &Options::new()), Ok(CORNER.into()), "{text}");
    }
    assert_eq!(solid("map.txt", b"# P  \n", &Options::new()), Ok(vec![[0, 0]]));
}

#[test]
fn title_may_hold_a_number_and_a_row_as_many_letters_as_marks() {
    for text in ["Level,2\n1,0,0\n1,2,1\n", "#abc..\n###...\n"] {
        assert_eq!(solid("map.csv", text.as_bytes(), &Options::new()), Ok(CORNER.into()), "{text}");
    }
}

#[test]
fn spaces_part_cells_only_if_they_stand_singly_between_characters() {
    let cases: [(&str, &[[i32; 2]]); 3] = [
        ("# . #\n", &[[0, 0], [2, 0]]),
        ("# .  #\n", &[[0, 0], [5, 0]]),
        (" # . #\n", &[[1, 0], [5, 0]]),
    ];
    for (text, cells) in cases {
        assert_eq!(solid("map.txt", text.as_bytes(), &Options::new()), Ok(cells.into()), "{text}");
    }
}

#[test]
fn text_file_may_begin_like_a_document() {
    assert_eq!(solid("map.txt", b"<.#\n", &Options::new()), Ok(vec![[2, 0]]));
}

#[test]
fn title_above_a_grid_gets_a_note() {
    for (text, is_noted) in [("The cellar\n1,0\n", true), ("1,0\n", false)] {
        let map = read(&[("map.csv", text)]).unwrap();
        assert_eq!(map.notes().iter().any(|note| note.contains("starts on line 2")), is_noted);
    }
}
