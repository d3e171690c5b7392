//! Draws one map under each merge, as SVG:
//! `cargo run --example merges > docs/images/merges.svg`.

use quadrille::{Merge, Tile, TileGrid};

const SIZE: [u32; 2] = [48, 32];
const MARGIN: u32 = 2;
const CAPTION: u32 = 4;

fn main() -> Result<(), quadrille::Error> {
    let mut grid = TileGrid::from_fn([1.0, 1.0], SIZE, |[x, y]| {
        Tile::from(y as f32 > 5.0 + 4.0 * (x as f32 / 6.0).sin())
    })?;
    for (centre, radius) in [([11.0, 19.0], 5.2), ([18.0, 23.0], 4.2), ([36.0, 16.0], 6.3)] {
        grid.fill_circle(centre, radius, Tile::EMPTY)?;
    }
    grid.fill_rect([34, 20], [3, 8], Tile::EMPTY)?;

    let panel = [SIZE[0] + MARGIN, SIZE[1] + CAPTION + MARGIN];
    let [width, height] = [3 * panel[0] + MARGIN, 2 * panel[1] + MARGIN];
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="912">"#
    );
    println!(r#"<rect width="{width}" height="{height}" fill="white"/>"#);
    let draw = |place: u32, caption: String, path: String| {
        let [x, y] = [MARGIN + place % 3 * panel[0], MARGIN + CAPTION + place / 3 * panel[1]];
        println!(r#"<g transform="translate({x} {y})">"#);
        println!(r#"<text y="-1" font-family="sans-serif" font-size="2.6">{caption}</text>"#);
        println!(r##"<path fill="#bcd7ee" stroke="#17466e" stroke-width="0.16" d="{path}"/></g>"##);
    };

    let mut rects = Vec::new();
    for (place, merge) in (0..).zip([Merge::Cell, Merge::Quadtree, Merge::Greedy, Merge::Minimum]) {
        grid.rects(merge, &mut rects);
        let path =
            rects.iter().map(|r| format!("M{} {}h{2}v{3}h-{2}z", r.x, r.y, r.width, r.height));
        draw(place, format!("{merge:?}: {} rectangles", rects.len()), path.collect());
    }

    let mut outlines = Vec::new();
    grid.outlines(&mut outlines);
    let path = outlines.iter().map(|outline| {
        let points = outline.points.iter().map(|point| format!(" {} {}", point.x, point.y));
        format!("M{}z", points.collect::<String>())
    });
    draw(4, format!("Outlines: {} loops", outlines.len()), path.collect());
    println!("</svg>");
    Ok(())
}
