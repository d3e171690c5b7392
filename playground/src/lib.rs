//! The playground: a window on the scenes of `quadrille-scenes`.

mod controls;
mod game;
mod keys;
mod meter;
#[cfg(target_arch = "wasm32")]
mod page;
mod stage;
mod tuning;

use std::path::PathBuf;

use eframe::egui::{CentralPanel, Color32, Frame, Panel, ScrollArea, Theme, Ui, Visuals};
use quadrille::Method;
use quadrille_scenes::{Camera, Kind, Overlays, Scene, Settings};

use crate::game::Game;
use crate::stage::Stage;
use crate::tuning::Tuning;

const PANEL: Color32 = Color32::from_rgb(22, 27, 41);
const ACCENT: Color32 = Color32::from_rgb(80, 220, 150);
const TEXT: Color32 = Color32::from_rgb(214, 221, 236);
const WARNING: Color32 = Color32::from_rgb(255, 140, 130);
const METER_HEIGHT: f32 = 86.0;
/// In a window narrower than this, such as a phone's, the controls go below the scene.
const NARROW: f32 = 700.0;

/// Everything in the window.
pub struct Playground {
    /// The scene that is chosen. If it can't start, the one before goes on.
    kind: Kind,
    /// Each scene's settings, as the controls have them.
    settings: [Settings; Kind::ALL.len()],
    /// What was last asked to start.
    started: Option<(Kind, Settings)>,
    game: Game,
    tuning: Tuning,
    overlays: Overlays,
    shows_text: bool,
    stage: Stage,
    /// The name in the box for a map file.
    map_name: String,
    is_styled: bool,
}

impl Default for Playground {
    fn default() -> Self {
        let (kind, settings) = (Kind::Swarm, Settings::default());
        Self {
            game: Game::start(kind, &settings).expect("the default settings are in range"),
            started: Some((kind, settings)),
            kind,
            settings: Default::default(),
            tuning: Tuning::default(),
            overlays: Overlays::default(),
            shows_text: true,
            stage: Stage::default(),
            map_name: String::new(),
            is_styled: false,
        }
    }
}

impl Playground {
    /// Runs and shows one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.is_styled, true) {
            ui.ctx().set_theme(Theme::Dark);
            ui.ctx().set_visuals(visuals());
        }
        if let Some(path) = ui.input(|input| Some(input.raw.dropped_files.first()?.path().into())) {
            self.open_map(Some(path));
        }
        self.read_keys(ui);
        let frame = Frame::new().fill(PANEL).inner_margin(12.0);
        let panel = if ui.available_width() < NARROW {
            Panel::bottom("controls below").exact_size(ui.available_height() / 3.0)
        } else {
            Panel::left("controls").exact_size(300.0)
        };
        panel.frame(frame).resizable(false).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.controls(ui));
        });
        // A large scene is slow to start, so it waits until a slider is let go.
        if !ui.input(|input| input.pointer.any_down()) {
            self.start_if_changed();
        }
        self.game.set_method(self.tuning.method(self.game.count));
        if self.shows_text {
            let panel = Panel::top("meter").frame(frame).exact_size(METER_HEIGHT);
            panel.show(ui, |ui| meter::show(ui, &mut self.game));
        }
        CentralPanel::no_frame().show(ui, |ui| self.play(ui));
    }

    /// Switches to `ship`, in this map or else in the caves.
    pub fn open_map(&mut self, path: Option<PathBuf>) {
        self.map_name = path.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
        (self.kind, self.started) = (Kind::Ship, None);
        self.settings_mut().map = path;
    }

    /// The scene that is running.
    pub fn scene(&self) -> &dyn Scene {
        &*self.game.scene
    }

    /// The method that it runs under.
    pub fn method(&self) -> Method {
        self.game.method
    }

    /// What is drawn.
    pub fn overlays(&self) -> Overlays {
        self.overlays
    }

    /// What the last frame showed, in points.
    pub fn camera(&self) -> Camera {
        self.stage.camera
    }

    fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings[self.kind as usize]
    }

    fn start_if_changed(&mut self) {
        let wanted = (self.kind, self.settings_mut().clone());
        if self.started.as_ref() == Some(&wanted) {
            return;
        }
        match Game::start(wanted.0, &wanted.1) {
            Ok(game) => {
                self.game = Game { is_paused: self.game.is_paused, ..game };
                self.stage.reset();
            }
            Err(error) => self.game.problem = Some(error.to_string()),
        }
        self.started = Some(wanted);
    }

    fn play(&mut self, ui: &mut Ui) {
        let has_tools =
            matches!(self.game.kind, Kind::Swarm | Kind::Ship | Kind::Wreckage | Kind::Horde);
        let area = self.stage.interact(ui, has_tools, &mut self.game.input);
        self.game.advance(ui.input(|input| input.stable_dt));
        self.overlays.pointer = self.game.input.pointer;
        self.stage.paint(ui, area, &mut *self.game.scene, &self.overlays);
        if !self.game.is_paused {
            ui.ctx().request_repaint();
        }
    }
}

impl eframe::App for Playground {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// This is how the page reaches it.
    #[cfg(target_arch = "wasm32")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}

fn visuals() -> Visuals {
    let mut visuals = Visuals::dark();
    visuals.selection.bg_fill = Color32::from_rgb(34, 108, 88);
    visuals.selection.stroke.color = Color32::WHITE;
    visuals.widgets.noninteractive.fg_stroke.color = TEXT;
    visuals.widgets.inactive.fg_stroke.color = TEXT;
    visuals.widgets.inactive.bg_fill = Color32::from_rgb(50, 59, 84);
    visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(42, 50, 72);
    visuals
}
