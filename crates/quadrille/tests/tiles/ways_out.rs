//! Where contacts lead a shape that is deep in tiles, or that has swallowed a corner.

use quadrille::{Collider, Contact, Pose, Shape, Tile, TileGrid, Vec2};

use crate::cases::bodies;
use crate::samples::for_seeds;
use crate::scene::{CLOSE, Dice, Scene, assert_close, listed, posed};

fn contacts(scene: &Scene, shape: &Shape, at: Pose) -> Vec<Contact> {
    let mut world = scene.world.clone();
    world.insert(posed(Collider::new(shape.clone()), at)).unwrap();
    listed(|out| world.contacts(out).unwrap())
}

fn square_scene(side: u32, tile: impl Fn(i32, i32) -> Tile) -> Scene {
    let grid = TileGrid::from_fn([1.0, 1.0], [side; 2], |[x, y]| tile(x, y));
    Scene::new(grid.unwrap(), Pose::IDENTITY)
}

#[test]
fn the_contact_of_a_buried_shape_leads_to_free_space() {
    for_seeds(100, |rng| {
        let mut dice = Dice::new(rng);
        let scene = Scene::random(&mut dice);
        for _ in 0..40 {
            let size = dice.number(0.25, 1.5);
            let shape = if dice.rng.bool() { Shape::circle(size) } else { Shape::rect(size, 1.0) };
            let (shape, mut at) = (shape.unwrap(), dice.pose(5.0));
            let depth_in_tiles = |scene: &Scene, shape: &Shape, at| {
                let each = scene.parts.iter().filter_map(|it| it.1.contact(scene.pose, shape, at));
                each.map(|contact| contact.depth).fold(0.0, f32::max)
            };
            if depth_in_tiles(&scene, &Shape::circle(0.0).unwrap(), at) < CLOSE {
                continue;
            }
            let [contact] = contacts(&scene, &shape, at)[..] else { panic!("not one contact") };
            at.position += contact.normal * contact.depth;
            assert!(depth_in_tiles(&scene, &shape, at) < CLOSE, "{}", scene.around(&shape, at));
        }
    });
}

#[test]
fn a_shape_buried_under_a_slope_goes_straight_out_through_it() {
    let scene = square_scene(20, |x, y| if x == y { Tile::SLOPE } else { (y < x).into() });
    let diagonal = 0.5_f32.sqrt();
    for (body, reach) in bodies().iter().zip([diagonal, 0.5]) {
        let contact = contacts(&scene, body, Pose::at([11.5, 9.5]))[0];
        assert!((contact.normal - Vec2::new(-diagonal, diagonal)).length() < CLOSE, "{contact:?}");
        assert_close(Some(contact.depth), Some(2.0 * diagonal + reach));
    }
}

#[test]
fn a_buried_box_is_led_to_a_hole_of_exactly_its_size() {
    for way in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
        let hole = (Vec2::splat(7.0) + way * 2.0).to_array().map(|at| at as i32);
        let scene = square_scene(15, |x, y| ([x, y] != hole).into());
        let contact = contacts(&scene, &bodies()[0], Pose::at([7.5, 7.5]))[0];
        assert_eq!(contact.normal, way);
        assert_close(Some(contact.depth), Some(2.0));
    }
}

#[test]
fn a_spike_has_a_contact_that_parts_it_from_each_lone_tile_that_it_is_in() {
    let scene = square_scene(7, |x, y| (x % 3 == 0 && y % 3 == 0).into());
    for_seeds(3000, |rng| {
        let mut dice = Dice { rng, on_lattice: false };
        let [length, width] = [dice.number(1.0, 2.0), dice.number(0.1, 1.5)];
        let spike = Shape::polygon([[-length, -width], [length, 0.0], [-length, width]]).unwrap();
        let at = Pose::at([2.0, 2.0]) * dice.pose(0.5);
        let found = contacts(&scene, &spike, at);
        for (cell, tile) in &scene.parts {
            let depth = |at| tile.contact(Pose::IDENTITY, &spike, at).map_or(0.0, |it| it.depth);
            if (CLOSE..0.25).contains(&depth(at)) {
                let contact = found.iter().find(|contact| contact.cell_a == Some(*cell));
                let contact = contact.unwrap_or_else(|| panic!("{}", scene.around(&spike, at)));
                let out = Pose::at(contact.normal * contact.depth) * at;
                assert!(depth(out) < CLOSE, "{}: {contact:?}", scene.around(&spike, at));
            }
        }
    });
}

#[test]
fn a_line_that_has_sunk_into_the_foot_of_a_wall_is_lifted_out() {
    let scene = square_scene(2, |x, y| (x == 1 || y == 0).into());
    let line = Shape::segment([0.25, 2.25], [1.25, 0.5]).unwrap();
    let found = contacts(&scene, &line, Pose::IDENTITY);
    assert_eq!(Vec::from_iter(found.iter().map(|it| (it.normal, it.depth))), [(Vec2::Y, 0.5)]);
}

#[test]
fn deep_in_rock_the_way_out_is_along_the_shortest_axis() {
    use quadrille::{Filter, Mover, Side};

    for side in crate::samples::SIDES {
        // The rock goes on farther past the ledges and the water, which are no obstacle.
        let (out, mut rock) = (side.normal(), TileGrid::new([1.0, 1.0]).unwrap());
        rock.fill_rect([-5200, -5200], [10_400, 10_400], Tile::SOLID).unwrap();
        let at = |distance: f32| (out * distance).to_array().map(|at| at as i32 - 5);
        rock.fill_rect(at(5005.0), [10, 10], Tile::one_way(Side::MaxY)).unwrap();
        rock.fill_rect(at(3005.0), [10, 10], Tile::SOLID.with_material(1)).unwrap();
        rock.fill_rect(at(-4005.0), [10, 10], Tile::SOLID.with_material(2)).unwrap();
        let (mut world, _) = crate::scene::world_of(rock);
        for (ignored, way) in [(&[][..], out), (&[2], -out), (&[1, 2], out)] {
            let query = world.query(Filter::ALL.ignore_materials(ignored));
            let hit = query.cast_ray([0.5, 0.5], [1.0, 0.0]).unwrap();
            assert_eq!((hit.started_inside, hit.normal), (true, way));
        }
        let hero = world.insert(Collider::rect(1.0, 1.0).at([0.5, 0.5])).unwrap();
        let moved = world.move_by(hero, [0.0, 0.0], &Mover::top_down(), &mut Vec::new()).unwrap();
        assert_eq!(moved.position.dot(out), 5000.5);
    }
}
