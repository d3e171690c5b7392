//! Drives the window's controls, keys and pointer.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use quadrille::{Merge, Method};
use quadrille_playground::Playground;
use quadrille_scenes::{Input, Kind, Settings, TICK};

type Window = Harness<'static, Playground>;

/// The middle of the scene, which is right of a panel 300 wide, and below one 86 high.
const MIDDLE: Pos2 = pos2(600.0, 443.0);

fn open() -> Window {
    let builder = Harness::builder().with_size([900.0, 800.0]).with_step_dt(TICK);
    builder.build_ui_state(
        |ui, playground: &mut Playground| playground.show(ui),
        Playground::default(),
    )
}

fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(2);
}

fn press(window: &mut Window, keys: &[Key]) {
    for &key in keys {
        window.key_press(key);
        window.run_steps(2);
    }
}

fn slide(window: &mut Window, label: &str, value: f64) {
    window.get_by_role_and_label(Role::Slider, label).set_value_accesskit(value);
    window.run_steps(2);
}

fn drag(window: &mut Window, button: PointerButton, from: Pos2, to: Pos2) {
    for (pos, pressed) in [(from, true), (to, false)] {
        window.hover_at(pos);
        window.run_steps(2);
        window.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        window.run_steps(2);
    }
}

fn shows(window: &Window, text: &str) -> bool {
    window.query_all_by_label_contains(text).next().is_some()
}

fn state_after(kind: Kind, settings: &Settings, ticks: u32) -> u64 {
    let mut scene = kind.start(settings).unwrap();
    for _ in 0..ticks {
        scene.tick(&Input::default()).unwrap();
    }
    scene.state()
}

/// The number in the caption that is followed by these words.
fn counted(window: &Window, words: &str) -> u64 {
    let caption = window.state().scene().caption();
    caption.split_once(words).unwrap().0.trim_end().rsplit(' ').next().unwrap().parse().unwrap()
}

#[test]
fn the_picker_and_the_number_keys_start_each_scene() {
    let mut window = open();
    press(&mut window, &[Key::P]);
    for (kind, key) in Kind::ALL
        .into_iter()
        .zip([Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6])
        .rev()
    {
        press(&mut window, &[key]);
        assert_eq!(window.state().scene().state(), state_after(kind, &Settings::default(), 0));
    }
    for kind in [Kind::Tanks, Kind::Slimes, Kind::Ship] {
        click(&mut window, kind.name());
        assert_eq!(window.state().scene().state(), state_after(kind, &Settings::default(), 0));
    }
    assert!(shows(&window, "fly and turn your ship"));
}

#[test]
fn a_paused_scene_moves_only_by_single_steps() {
    let mut window = open();
    click(&mut window, "Pause");
    click(&mut window, "Restart");
    click(&mut window, "Step");
    press(&mut window, &[Key::N]);
    window.run_steps(5);
    let stepped = state_after(Kind::Swarm, &Settings::default(), 2);
    assert_eq!(window.state().scene().state(), stepped);
    click(&mut window, "Resume");
    assert_ne!(window.state().scene().state(), stepped);
}

#[test]
fn the_method_is_switched_and_tuned_while_the_scene_goes_on() {
    let mut window = open();
    press(&mut window, &[Key::P, Key::R, Key::N, Key::M, Key::N]);
    assert_eq!(window.state().method(), Method::brute_force());
    // A thousand agents, with each other and with four walls.
    assert!(shows(&window, "503,500"));
    click(&mut window, "grid");
    slide(&mut window, "cell size", 32.0);
    assert_eq!(window.state().method(), Method::grid().cell_size(32.0));
    press(&mut window, &[Key::N, Key::M]);
    slide(&mut window, "capacity", 8.0);
    slide(&mut window, "depth", 5.0);
    assert_eq!(window.state().method(), Method::quadtree().node_capacity(8).max_depth(5));
    press(&mut window, &[Key::N, Key::M]);
    assert_eq!(window.state().method(), Method::auto());
    assert_eq!(window.state().scene().state(), state_after(Kind::Swarm, &Settings::default(), 4));
}

#[test]
fn brute_force_is_set_aside_for_a_crowd_that_would_hang_the_window() {
    let mut window = open();
    press(&mut window, &[Key::P, Key::M]);
    slide(&mut window, "agents", 50_000.0);
    window.step();
    assert_eq!(window.state().method(), Method::auto());
    assert!(shows(&window, "50,004") && shows(&window, "too long"));
}

#[test]
fn boxes_and_keys_toggle_the_text_and_the_overlays() {
    let mut window = open();
    let shown = |window: &Window| {
        let overlays = window.state().overlays();
        [shows(window, "frames/s"), overlays.cells, overlays.shapes, overlays.contacts]
    };
    let mut expected = [true, false, true, false];
    for (at, label) in ["Text", "Cells", "Shapes", "Contacts"].into_iter().enumerate() {
        click(&mut window, label);
        expected[at] ^= true;
        assert_eq!(shown(&window), expected);
    }
    for (at, key) in [Key::T, Key::C, Key::V, Key::X].into_iter().enumerate() {
        press(&mut window, &[key]);
        expected[at] ^= true;
        assert_eq!(shown(&window), expected);
    }
}

#[test]
fn the_sprites_restart_with_what_their_sliders_say() {
    let mut window = open();
    press(&mut window, &[Key::P, Key::Num2, Key::Plus]);
    for (label, value) in [("least side", 30.0), ("field", 400.0), ("fixed share", 0.5)] {
        slide(&mut window, label, value);
    }
    let mut settings = Settings::default();
    (settings.count, settings.sides) = (Some(500), [30.0, 30.0]);
    (settings.field, settings.fixed) = (Some(400.0), 0.5);
    assert_eq!(window.state().scene().state(), state_after(Kind::Sprites, &settings, 0));
}

#[test]
fn dragging_pans_and_zooming_holds_the_point_under_the_pointer() {
    let mut window = open();
    let start = window.state().camera();
    drag(&mut window, PointerButton::Middle, MIDDLE, MIDDLE + vec2(100.0, 0.0));
    assert!((window.state().camera().center.x + 100.0 / start.scale).abs() < 0.01);

    let before = window.state().overlays().pointer.unwrap();
    window.event(Event::Zoom(2.0));
    window.run_steps(3);
    assert_eq!(window.state().camera().scale, 2.0 * start.scale);
    assert!((window.state().overlays().pointer.unwrap() - before).length() < 0.01);
    press(&mut window, &[Key::Num0]);
    assert_eq!(window.state().camera(), start);
}

#[test]
fn keys_fire_both_tanks_and_add_bullets() {
    let mut window = open();
    let bullets = |window: &Window| -> u32 {
        window.state().scene().caption().rsplit(' ').next().unwrap().parse().unwrap()
    };
    press(&mut window, &[Key::P, Key::Num4]);
    slide(&mut window, "bullets", 0.0);
    // Touching a key of each player sends the bots away.
    press(&mut window, &[Key::A, Key::ArrowLeft, Key::N]);
    assert_eq!(bullets(&window), 0);
    for (key, expected) in [(Key::Space, 1), (Key::Enter, 2)] {
        window.key_down(key);
        press(&mut window, &[Key::N]);
        assert_eq!(bullets(&window), expected);
    }
    press(&mut window, &[Key::B, Key::N, Key::N]);
    assert!((250..=302).contains(&bullets(&window)));
}

#[test]
fn a_typed_map_is_opened_dug_built_on_and_merged() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("floor.txt");
    std::fs::write(&path, format!("{}\n", "#".repeat(60)).repeat(40)).unwrap();
    let mut window = open();
    press(&mut window, &[Key::Num5]);
    window.get_by_label("Map").focus();
    window.step();
    window.get_by_label("Map").type_text(path.to_str().unwrap());
    // While the box has the keys, they do nothing else.
    press(&mut window, &[Key::Num1, Key::Enter]);
    let tiles = counted(&window, "solid tiles");
    assert!((2400..3000).contains(&tiles), "{tiles}");

    let ground = MIDDLE + vec2(0.0, 120.0);
    drag(&mut window, PointerButton::Primary, ground, ground + vec2(50.0, 0.0));
    let dug = counted(&window, "solid tiles");
    assert!(dug <= tiles - 10);
    drag(&mut window, PointerButton::Secondary, ground, ground + vec2(50.0, 0.0));
    assert!(counted(&window, "solid tiles") > dug);

    click(&mut window, "minimum");
    assert!(counted(&window, "rectangles") < 100);
    press(&mut window, &[Key::G, Key::G]);
    assert_eq!(window.state().overlays().merge, Some(Merge::Cell));
    assert!(counted(&window, "rectangles") > 2000);
}

#[test]
fn a_map_that_cannot_be_read_is_named_and_the_scene_goes_on() {
    let mut window = open();
    window.state_mut().open_map(Some("nowhere.tmx".into()));
    window.run_steps(3);
    assert!(shows(&window, "nowhere.tmx"));
    assert_eq!(window.state().scene().counts().objects, 1004);
}
