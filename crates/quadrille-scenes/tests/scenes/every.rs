//! What holds for every scene.

use quadrille::{Merge, Method};
use quadrille_scenes::{Camera, Canvas, Input, Kind, Overlays, Scene, Settings};

use crate::{play, with_count};

fn picture(scene: &mut dyn Scene, zoom: f32, overlays: &Overlays) -> Vec<[u8; 4]> {
    let mut camera = Camera::fitting(scene.view(), [240.0, 150.0]);
    camera.scale *= zoom;
    let mut canvas = Canvas::new([240, 150], camera);
    scene.draw(&mut canvas, overlays);
    canvas.into_pixels()
}

#[test]
fn the_state_is_the_same_under_every_method_and_when_switching() {
    let tuned = [Method::grid().cell_size(7.0), Method::quadtree().node_capacity(2).max_depth(5)];
    let methods = [Method::ALL, &tuned].concat();
    for (kind, count) in Kind::ALL.into_iter().zip([200, 250, 200, 150, 6, 150]) {
        let state = |method_at: &dyn Fn(usize) -> Method| {
            let mut scene = kind.start(&with_count(count)).unwrap();
            for stretch in 0..12 {
                scene.set_method(method_at(stretch));
                play(&mut *scene, 20, Input::default());
            }
            scene.state()
        };
        let switching = state(&|stretch| methods[stretch % methods.len()]);
        for &method in Method::ALL {
            assert_eq!(state(&|_| method), switching, "{kind:?} under {method:?}");
        }
    }
}

#[test]
fn the_state_of_a_large_crowd_is_the_same_on_any_number_of_threads() {
    for kind in [Kind::Swarm, Kind::Sprites, Kind::Slimes, Kind::Horde] {
        let [alone, shared] = [1, 3].map(|threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let mut scene = kind.start(&with_count(40_000)).unwrap();
                play(&mut *scene, 3, Input::default());
                scene.state()
            })
        });
        assert_eq!(alone, shared, "{kind:?}");
    }
}

#[test]
fn drawing_at_any_zoom_leaves_the_game_as_it_was() {
    let mut all = Overlays::default();
    (all.cells, all.contacts, all.merge) = (true, true, Some(Merge::Greedy));
    for kind in Kind::ALL {
        let [mut drawn, mut unseen] = [(); 2].map(|()| kind.start(&Settings::default()).unwrap());
        let start = drawn.state();
        for zoom in [0.01, 1.0, 30.0, 5000.0] {
            picture(&mut *drawn, zoom, &all);
            play(&mut *drawn, 5, Input::default());
        }
        play(&mut *unseen, 20, Input::default());
        assert_eq!(drawn.state(), unseen.state(), "{kind:?}");
        assert_ne!(drawn.state(), start, "{kind:?}");
    }
}

#[test]
fn each_overlay_changes_the_picture() {
    let toggles: [fn(&mut Overlays); 3] =
        [|them| them.shapes = false, |them| them.cells = true, |them| them.contacts = true];
    for kind in Kind::ALL {
        let mut scene = kind.start(&Settings::default()).unwrap();
        scene.set_method(Method::grid().cell_size(60.0));
        play(&mut *scene, 1, Input::default());
        while scene.counts().pairs == 0 {
            play(&mut *scene, 1, Input::default());
        }
        let plain = picture(&mut *scene, 1.0, &Overlays::default());
        for (number, toggle) in toggles.iter().enumerate() {
            let mut overlays = Overlays::default();
            toggle(&mut overlays);
            assert!(picture(&mut *scene, 1.0, &overlays) != plain, "{kind:?}, overlay {number}");
        }
    }
}

#[test]
fn the_least_count_plays_and_too_great_a_one_is_refused() {
    for kind in Kind::ALL {
        let (least, most) = kind.counts().into_inner();
        play(&mut *kind.start(&with_count(least)).unwrap(), 30, Input::default());
        let error = kind.start(&with_count(most + 1)).err().unwrap().to_string();
        assert!(error.contains(&format!("{} is {}", kind.counted(), most + 1)), "{error}");
    }
}
