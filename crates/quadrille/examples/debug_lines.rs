//! Draws a world's shapes, cells and contacts, here as SVG. Any renderer of lines would do.
//!
//! `cargo run --example debug_lines > world.svg`

use quadrille::{Aabb, Collider, LineKind, Method, Result, Rotation, World};

fn main() -> Result<()> {
    let mut world = World::new();
    world.set_method(Method::quadtree());
    world.insert(Collider::rect(90.0, 4.0).at([0.0, 32.0]).fixed())?;
    world.insert(Collider::circle(10.0).at([-35.0, -35.0]).sensor())?;
    for i in 0..80 {
        let turn = Rotation::degrees(137.5 * i as f32);
        let collider = if i % 2 == 0 { Collider::circle(3.0) } else { Collider::rect(7.0, 4.0) };
        world.insert(collider.at(turn.apply([2.0 + 0.4 * i as f32, 0.0])).rotated(turn))?;
    }

    let view = Aabb::around([0.0, 0.0], [100.0, 100.0]);
    let (mut cells, mut shapes, mut contacts) = (Vec::new(), Vec::new(), Vec::new());
    world.contacts(&mut contacts)?;
    world.index_lines(view, &mut cells);
    world.shape_lines(view, &mut shapes);
    let normals = contacts.iter().flat_map(|contact| contact.lines(2.0));

    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100" stroke-width="0.2">"#
    );
    for line in cells.into_iter().chain(shapes).chain(normals) {
        let colour = match line.kind {
            LineKind::Index => "lightgrey",
            LineKind::Contact => "red",
            LineKind::Sensor => "green",
            LineKind::Fixed => "black",
            _ => "royalblue",
        };
        let (from, to) = (line.from, line.to);
        println!(r#"<path d="M{} {} {} {}" stroke="{colour}"/>"#, from.x, from.y, to.x, to.y);
    }
    println!("</svg>");
    eprintln!("{:?}", world.stats());
    Ok(())
}
