//! `quadrille pairs`.

use std::fs::File;
use std::io::Read;
use std::process::Stdio;

use crate::support::Folder;

#[test]
fn pairs_are_those_of_a_double_loop_in_its_order() {
    let mut random = fastrand::Rng::with_seed(1);
    let boxes: Vec<_> =
        (0..500).map(|_| [100, 100, 9, 9].map(|most| random.i32(0..most))).collect();
    let mut csv = String::from("x,y,width,height\n");
    let mut expected = String::from("a,b\n");
    for (i, a) in boxes.iter().enumerate() {
        csv += &format!("{},{},{},{}\n", a[0], a[1], a[2], a[3]);
        for (j, b) in boxes.iter().enumerate().skip(i + 1) {
            if (0..2).all(|k| a[k] <= b[k] + b[k + 2] && b[k] <= a[k] + a[k + 2]) {
                expected += &format!("{i},{j}\n");
            }
        }
    }
    let folder = Folder::with("double-loop", &[("boxes.csv", &csv)]);
    let outcome = folder.run("pairs boxes.csv");
    assert_eq!(outcome.out, expected);
    let count = expected.lines().count() - 1;
    assert!(outcome.err.starts_with(&format!("500 boxes, {count} pairs")), "{}", outcome.err);
    assert_eq!(folder.run("pairs boxes.csv --count").out, format!("{count}\n"));
}

#[test]
fn standard_input_without_a_header_says_what_it_assumed() {
    let folder = Folder::with("stdin", &[("in", "0,0,2,2\n5,5,6,6\n2,2,3,3\n")]);
    let input = File::open(folder.0.join("in")).unwrap();
    let output = folder.command("pairs -").stdin(input).output().unwrap();
    assert_eq!(output.stdout, b"a,b\n0,2\n");
    let summary = String::from_utf8(output.stderr).unwrap();
    assert!(summary.lines().count() == 1 && summary.contains("min_x,min_y,max_x,max_y"));
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_on_a_terminal() {
    let csv = "id,x,y,w,h\n=1+1,0,0,1,1\n\"a,\"\"b\",0,0,1,1\n-7,5,5,1,1\n@\x1b[2J,5,5,1,1\n";
    let outcome = Folder::with("names", &[("boxes.csv", csv)]).run("pairs boxes.csv");
    assert_eq!(outcome.out, "a,b\n'=1+1,\"a,\"\"b\"\n-7,'@\\u{1b}[2J\n");
}

#[test]
fn names_are_quoted_for_the_separators_of_other_locales() {
    let folder =
        Folder::with("locales", &[("boxes.csv", "id,x,y,w,h\na;b,0,0,1,1\nc\td,0,0,1,1\n")]);
    assert_eq!(folder.run("pairs boxes.csv").out, "a,b\n\"a;b\",\"c\td\"\n");
}

#[test]
fn bad_row_fails_with_its_place() {
    let folder = Folder::with("bad-row", &[("boxes.csv", "x,y,w,h\n0,0,1,1\n0,oops,1,1\n")]);
    folder.assert_fails("pairs boxes.csv", r#"boxes.csv: line 3, column 2 (y): "oops""#);
}

#[test]
fn limit_on_pairs_can_be_met_exactly_and_raised() {
    let folder = Folder::with("limit", &[("same.csv", &"0,0,1,1\n".repeat(100))]);
    for mode in ["", " --count"] {
        folder.assert_fails(&format!("pairs same.csv --max-pairs 4949{mode}"), "--max-pairs");
        assert!(folder.run(&format!("pairs same.csv --max-pairs 4950{mode}")).is_ok);
    }
}

#[test]
fn closed_pipe_ends_it_quietly() {
    let folder = Folder::with("pipe", &[("same.csv", &"0,0,1,1\n".repeat(1000))]);
    let mut command = folder.command("pairs same.csv");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 4]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn comparison_has_the_same_count_for_every_method() {
    let folder = Folder::with("compare", &[]);
    let count = folder.run("pairs --demo 2000 --count").out;
    let table = folder.run("pairs --demo 2000 --compare").out;
    let rows: Vec<Vec<_>> =
        table.lines().skip(1).map(|row| row.split_whitespace().take(2).collect()).collect();
    assert_eq!(rows, ["auto", "brute-force", "grid", "quadtree"].map(|name| [name, count.trim()]));
}

#[test]
fn picture_marks_the_overlapping_boxes_in_red() {
    let folder = Folder::with("marked", &[("boxes.csv", "0,0,2,2\n1,0,3,2\n8,0,10,2\n")]);
    assert!(folder.run("pairs boxes.csv --picture boxes.png").is_ok);
    let is_red = |x| matches!(folder.colour("boxes.png", [x, 0.5]), [200..=255, 0..180, _]);
    assert_eq!([0.05, 0.25, 0.5, 0.9].map(is_red), [true, true, false, false]);
    folder.assert_fails("pairs boxes.csv --picture boxes.jpg", ".png or .svg");
}
