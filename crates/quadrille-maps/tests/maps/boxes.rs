//! Lists of boxes, as people and programs save them.

use quadrille::Aabb;
use quadrille_maps::{BoxList, DecimalMark, ErrorKind, Result};

use crate::support::{assert_refused, encodings};

fn read(text: &str) -> Result<BoxList> {
    BoxList::read("boxes.csv", text.as_bytes(), None)
}

#[test]
fn boxes_read_alike_however_they_are_saved() {
    let expected = [Aabb::new([-1.5, 2.0], [1200.0, 4.0]), Aabb::new([0.0, 0.0], [1.0, 1.0])];
    let files = [
        "min_x,min_y,max_x,max_y\n-1.5,2,1200,4\n0,0,1,1\n",
        "-1.5,2,1200,4\n0,0,1,1\n",
        "Max Y , XMAX , y-min , minX (px)\n4 , 1.2e3 , 2 , -1.5\n1,1,0,0\n",
        "X;Y;W;H\n-1,5;2;1.201,5;2\n\n;;;\n0;0;1;1\n",
        "x\ty\twidth\theight\tnote\n-1.5\t2\t1,201.5\t2\tbig\n0\t0\t1\t1\t\n",
        "Boxes of level 1\n\nleft,top,right,bottom\n-1.5,4,1200,2\n# the crate\n0,0,1,1\n",
        "name,x,y,w,h\na,-1.5,2,1201.5,2\nb,0,0,1,1\nTotal,-1.5,2,1202.5,3\n",
    ];
    for text in files {
        for bytes in encodings(text) {
            let list = BoxList::read("boxes.csv", &bytes[..], None);
            assert_eq!(list.expect(text).boxes(), expected, "{text:?}");
        }
    }
}

#[test]
fn boxes_are_named_by_id_or_else_name() {
    let both = read("name,id,x,y,w,h\ncrate,7,0,0,1,1\n").unwrap();
    assert_eq!((both.name(0), both.name(1)), (Some("7"), None));
    let named = read("name,x,y,w,h\n#1,0,0,1,1\n,0,0,1,1\n\"a, b\",0,0,1,1\n").unwrap();
    assert_eq!([0, 1, 2].map(|item| named.name(item)), [Some("#1"), None, Some("a, b")]);
}

#[test]
fn bad_row_gets_its_line_column_and_value() {
    let cases = [
        ("0,zero,1,1", r#"line 4, column 2 (y): "zero" is not a number"#),
        ("#DIV/0!,0,1,1", r##"line 4, column 1 (x): "#DIV/0!""##),
        ("0,0,NaN,1", r#"line 4, column 3 (w): "NaN""#),
        ("0,2e9,1,1", r#"line 4, column 2 (y): "2e9""#),
        ("0,0,-1,1", r#"line 4, column 3 (w): "-1" is negative"#),
        ("0,0,1", "line 4, column 4 (h): the value is missing"),
        ("0,0,1,5,1", "line 4, column 5"),
        ("\"0,0,1,1\n0,0,1,1", "line 4: a quote is opened and never closed"),
    ];
    for (row, cause) in cases {
        assert_refused(
            read(&format!("x,y,w,h\r\n0,0,1,1\r\n\r\n{row}\r\n")),
            &["boxes.csv", cause],
        );
    }
}

#[test]
fn ambiguous_file_is_refused_with_its_cause() {
    assert_refused(read("a,b,c,d\n0,0,1,1\n"), &[r#""a", "b""#, "min_x"]);
    assert_refused(read("7,0,0,1,1\n"), &["5 columns", "no header"]);
    assert_refused(read("5,5,1,1\n"), &["if these are sizes"]);
    let doubtful = "x;y;w;h\n1.250;0;1;1\n";
    assert_eq!(read(doubtful).unwrap_err().kind(), ErrorKind::AmbiguousNumber);
    let x = |mark| BoxList::read("", doubtful.as_bytes(), Some(mark)).unwrap().boxes()[0].min.x;
    assert_eq!([DecimalMark::Point, DecimalMark::Comma].map(x), [1.25, 1250.0]);
}

#[test]
fn number_may_have_one_sign_of_any_kind() {
    let with_x = |x: &str| read(&format!("x,y,w,h\n0,0,1,1\n{x},0,1,1\n"));
    for (text, x) in [("-2", -2.0), ("−2", -2.0), ("+2", 2.0)] {
        assert_eq!(with_x(text).unwrap().boxes()[1].min.x, x);
    }
    for text in ["--2", "-+2", "−-2", "+-2"] {
        assert_refused(with_x(text), &["line 3", "is not a number"]);
    }
}

#[test]
fn hash_quote_or_remark_moves_no_column() {
    for text in [
        "# y x w h\n2 1 3 4\n",
        "The crates\n1,2,4,6\n",
        "x,y,w,h,note\n1,2,3,4,a 5\" nail",
        "x,y,w,h\n1,2,3,4,a remark\n",
    ] {
        assert_eq!(read(text).expect(text).boxes(), [Aabb::new([1.0, 2.0], [4.0, 6.0])], "{text}");
    }
}
