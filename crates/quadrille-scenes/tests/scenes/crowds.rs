//! The swarm, Pong, the sprites and the slimes, against double loops.

use quadrille::{Method, Vec2};
use quadrille_scenes::{Input, Pad, Scene, Settings, Slimes, Sprites, Swarm};

use crate::{IDLE, pads, play, with_count};

fn pong() -> Swarm {
    let mut settings = Settings::default();
    settings.pong = true;
    Swarm::new(&settings).unwrap()
}

fn each_agent(swarm: &Swarm, get: impl Fn(quadrille::Id) -> Option<Vec2>) -> Vec<Vec2> {
    swarm.agents().iter().map(|&agent| get(agent).unwrap()).collect()
}

#[test]
fn agents_bounce_without_sticking_escaping_or_losing_speed() {
    for count in [3, 600] {
        let mut swarm = Swarm::new(&with_count(count)).unwrap();
        let velocities = |swarm: &Swarm| each_agent(swarm, |id| swarm.world().velocity(id));
        let energy =
            |velocities: &[Vec2]| velocities.iter().map(|v| v.length_squared()).sum::<f32>();
        let first = velocities(&swarm);
        let width = swarm.world().aabb(swarm.agents()[0]).unwrap().size().x;
        for _ in 0..60 {
            play(&mut swarm, 10, Input::default());
            let places = each_agent(&swarm, |id| swarm.world().position(id));
            for (agent, &at) in places.iter().enumerate() {
                assert!(swarm.view().contains_point(at));
                assert!(places[..agent].iter().all(|&other| (other - at).length() > 0.999 * width));
            }
        }
        let last = velocities(&swarm);
        assert!(first.iter().zip(&last).all(|(first, last)| first != last));
        assert!((energy(&last) / energy(&first) - 1.0).abs() < 1e-3);
    }
}

#[test]
fn the_pointer_scatters_agents() {
    let mut swarm = Swarm::new(&Settings::default()).unwrap();
    let near = |swarm: &Swarm| {
        let places = each_agent(swarm, |id| swarm.world().position(id));
        places.iter().filter(|at| at.length() < 15.0).count()
    };
    let (before, mut input) = (near(&swarm), Input::default());
    (input.pointer, input.primary) = (Some(Vec2::ZERO), true);
    play(&mut swarm, 240, input);
    assert!(before > 5 && near(&swarm) <= 1, "{before}, then {}", near(&swarm));
}

#[test]
fn a_point_is_scored_against_a_paddle_that_hides_in_a_corner() {
    let mut pong = pong();
    play(&mut pong, 90, pads(Pad { y: -1.0, ..IDLE }, IDLE));
    assert_eq!(pong.score(), [0, 1]);
}

#[test]
fn pong_bots_return_the_ball_until_it_is_too_fast() {
    let mut pong = pong();
    let heading = |pong: &Swarm| pong.world().velocity(pong.agents()[0]).unwrap().x.signum();
    let mut returns = 0;
    for _ in 0..6000 {
        let before = (heading(&pong), pong.score());
        play(&mut pong, 1, Input::default());
        returns += u32::from(heading(&pong) != before.0 && pong.score() == before.1);
    }
    let points: u32 = pong.score().iter().sum();
    assert!(points > 0 && returns > points, "{returns} returns, {points} points");
}

#[test]
fn there_are_250_sprites_of_side_1_to_21_in_a_field_of_1500() {
    let mut sprites = Sprites::new(&Settings::default()).unwrap();
    play(&mut sprites, 600, Input::default());
    assert_eq!(sprites.squares().count(), 250);
    let all = sprites.squares().map(|(square, _)| square).reduce(quadrille::Aabb::union).unwrap();
    assert!(
        all.min.x.min(all.min.y) > -0.01 && (1450.0..1500.01).contains(&all.max.x.max(all.max.y))
    );
    assert!(sprites.squares().all(|(square, _)| (0.99..21.01).contains(&square.size().x)));
}

#[test]
fn sprites_flash_exactly_while_they_overlap_and_fixed_ones_stay_put() {
    let mut settings = with_count(200);
    (settings.field, settings.fixed) = (Some(400.0), 0.25);
    let mut sprites = Sprites::new(&settings).unwrap();
    let first: Vec<_> = sprites.squares().collect();
    for _ in 0..30 {
        play(&mut sprites, 1, Input::default());
        let squares: Vec<_> = sprites.squares().collect();
        for (one, &(square, is_lit)) in squares.iter().enumerate() {
            let meets = |other: usize| other != one && other.min(one) < 150;
            assert_eq!(
                is_lit,
                (0..200).any(|other| meets(other) && squares[other].0.overlaps(square))
            );
            assert_eq!(square == first[one].0, one >= 150);
        }
        assert!(squares.iter().any(|square| square.1) && squares.iter().any(|square| !square.1));
    }
}

#[test]
fn every_slime_knows_its_nearest_neighbour() {
    let mut scene = Slimes::new(&with_count(300)).unwrap();
    play(&mut scene, 100, Input::default());
    let slimes: Vec<_> = scene.slimes().collect();
    for (one, &(at, nearest)) in slimes.iter().enumerate() {
        let distance = |other: usize| (slimes[other].0 - at).length();
        let least = (0..300).filter(|&other| other != one).map(distance).fold(f32::MAX, f32::min);
        assert!(distance(nearest.unwrap().item as usize) - least < 1e-4);
    }
}

#[test]
fn of_two_slimes_one_chases_and_the_other_flees() {
    let mut scene = Slimes::new(&with_count(2)).unwrap();
    let places = |scene: &Slimes| scene.slimes().map(|(at, _)| at).collect::<Vec<_>>();
    let before = places(&scene);
    play(&mut scene, 10, Input::default());
    let (after, onward) = (places(&scene), before[1] - before[0]);
    assert!((0..2).all(|slime| (after[slime] - before[slime]).dot(onward) > onward.length()));
}

#[test]
fn a_search_shows_its_winner_and_the_nodes_visited_and_skipped_under_any_method() {
    let mut scene = Slimes::new(&Settings::default()).unwrap();
    let point = Vec2::new(40.0, -25.0);
    for &method in Method::ALL {
        scene.set_method(method);
        play(&mut scene, 5, Input::default());
        let least = scene.slimes().map(|(at, _)| (at - point).length()).fold(f32::MAX, f32::min);
        let (winner, nodes) = scene.search(point);
        assert!((winner.unwrap().distance - least).abs() < 1e-4);
        assert!(nodes.iter().any(|node| node.visited) && nodes.iter().any(|node| !node.visited));
    }
}
