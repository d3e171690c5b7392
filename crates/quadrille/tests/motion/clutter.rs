//! Random moves through random scenery.

use quadrille::{Collider, Move, Mover, Response, Rotation, Shape, Tile, Vec2};

use crate::stage::{Stage, anywhere, ball, capsule, rect};

/// Fills a walled square from -12 to 12 with tiles and shapes, leaving its middle free.
pub fn clutter(stage: &mut Stage) {
    let kinds =
        [Tile::SOLID, Tile::SLOPE, Tile::SLOPE.flipped_x(), Tile::SLOPE.flipped_y(), Tile::HALF];
    let cells = (-13..13).flat_map(|x| (-13..13).map(move |y| [x, y]));
    let mut tiles = Vec::new();
    for cell @ [x, y] in cells {
        if [x, y].iter().any(|n| [-13, 12].contains(n)) {
            tiles.push((cell, Tile::SOLID));
        } else if i32::abs(x).max(i32::abs(y)) > 2 && stage.random.f32() < 0.08 {
            tiles.push((cell, kinds[stage.random.usize(..kinds.len())]));
        }
    }
    stage.tiles(tiles);
    let hook = Shape::concave([[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [1.5, 0.5]]).unwrap();
    let shapes = [
        rect(3.0, 0.3),
        ball(1.0),
        capsule(),
        Shape::segment([-2.0, 0.0], [2.0, 0.0]).unwrap(),
        hook,
    ];
    for shape in shapes.iter().cycle().take(15) {
        let at =
            Rotation::degrees(stage.between(0.0, 360.0)).apply([stage.between(5.0, 12.0), 0.0]);
        let rotation = Rotation::degrees(stage.between(0.0, 360.0));
        stage.add(shape.clone(), at.into(), |it: Collider| it.rotated(rotation).fixed());
    }
}

#[test]
fn no_move_ends_inside_anything() {
    anywhere(120, |stage| {
        clutter(stage);
        let (figure, _) = stage.any_figure();
        let hero = stage.actor(figure, [0.0, 0.0]);
        let kind = stage.random.usize(..5);
        stage.mover = match kind {
            0 => stage.mover,
            1 => stage.mover.step_height(0.5 * stage.scale),
            2 => Mover::top_down().respond(1, Response::Bounce),
            _ => Mover::top_down().push_off(kind == 4),
        };
        for _ in 0..30 {
            let speed = 10_f32.powf(stage.between(-1.5, 1.3));
            let delta = Vec2::new(stage.between(-speed, speed), stage.between(-speed, speed));
            let turn =
                if kind >= 3 && stage.random.bool() { stage.between(-0.3, 0.3) } else { 0.0 };
            for _ in 0..5 {
                let moved = stage.go_with(hero, Move::by(stage.vector(delta)).turn(turn));
                let (at, depth) = (stage.at(hero), stage.depth(hero));
                assert!(!moved.squeezed && depth <= 5.0 * stage.grain(), "{depth} deep at {at:?}");
                assert!(at.x.abs().max(at.y.abs()) < 12.0);
                assert!(stage.hits.is_sorted_by_key(|hit| hit.fraction));
            }
        }
    });
}
