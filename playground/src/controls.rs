//! The panel of controls.

use eframe::egui::{Grid, Key, RichText, Slider, TextEdit, Ui, vec2};
use quadrille::Method;
use quadrille_scenes::{Kind, MERGES, Settings};

use crate::{ACCENT, Playground, WARNING, keys};

/// The least field is as wide as the largest sprite.
const LARGEST_SPRITE: f32 = 100.0;

fn about(kind: Kind) -> &'static str {
    match kind {
        Kind::Swarm => "Agents bounce off the walls and each other, and never stick.",
        Kind::Sprites => "Squares drift, and flash while they overlap.",
        Kind::Slimes => "Each slime chases or flees its nearest neighbour.",
        Kind::Tanks => "Bullets ricochet off walls, and hit tanks and each other.",
        Kind::Wreckage => "Drive the truck, swing the crane, and blow it all up.",
        Kind::Ship => "Dig the caves, ride the ships, and cut them apart.",
        Kind::Horde => "A horde chases you through ruins. Keep moving, and thin it out.",
    }
}

fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title).size(11.0).color(ACCENT));
}

/// A slider on which 0 leaves the choice to the library.
fn or_auto<'a>(slider: Slider<'a>, name: &str) -> Slider<'a> {
    let shown = |value: f64, _| if value == 0.0 { "auto".into() } else { format!("{value:.0}") };
    slider.text(name).custom_formatter(shown)
}

impl Playground {
    pub(crate) fn controls(&mut self, ui: &mut Ui) {
        ui.spacing_mut().slider_width = 120.0;
        ui.spacing_mut().item_spacing = vec2(5.0, 6.0);
        ui.spacing_mut().button_padding.x = 6.0;
        ui.label(RichText::new("Quadrille").size(24.0).strong());
        section(ui, "SCENE");
        ui.horizontal_wrapped(|ui| {
            for kind in Kind::ALL {
                ui.selectable_value(&mut self.kind, kind, kind.name());
            }
        });
        ui.label(about(self.kind));
        self.scene_controls(ui);
        ui.horizontal(|ui| {
            if ui.button(if self.game.is_paused { "Resume" } else { "Pause" }).clicked() {
                self.game.is_paused ^= true;
            }
            if ui.button("Step").clicked() {
                self.game.step();
            }
            if ui.button("Restart").clicked() {
                self.started = None;
            }
            if ui.button("New seed").clicked() {
                self.settings_mut().seed += 1;
            }
        });
        if let Some(problem) = &self.game.problem {
            ui.colored_label(WARNING, problem);
        }
        section(ui, "METHOD");
        self.method_controls(ui);
        section(ui, "SHOW");
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut self.shows_text, "Text");
            ui.checkbox(&mut self.overlays.cells, "Cells");
            ui.checkbox(&mut self.overlays.shapes, "Shapes");
            ui.checkbox(&mut self.overlays.contacts, "Contacts");
        });
        section(ui, "KEYS");
        Grid::new("keys").spacing([8.0, 3.0]).min_row_height(0.0).show(ui, |ui| {
            for [key, action] in keys::of(self.kind).iter().chain(keys::COMMON) {
                ui.label(RichText::new(*key).strong());
                ui.label(*action);
                ui.end_row();
            }
        });
    }

    fn scene_controls(&mut self, ui: &mut Ui) {
        let (kind, settings) = (self.kind, self.settings_mut());
        let mut count = settings.count_for(kind);
        let slider = Slider::new(&mut count, kind.counts()).logarithmic(true);
        if ui.add(slider.text(kind.counted()).update_while_editing(false)).changed() {
            settings.count = Some(count);
        }
        match kind {
            Kind::Swarm => {
                if ui.checkbox(&mut settings.pong, "Pong").changed() {
                    settings.count = None;
                }
            }
            Kind::Sprites => sprite_controls(ui, settings),
            Kind::Ship => self.ship_controls(ui),
            Kind::Slimes | Kind::Tanks | Kind::Wreckage | Kind::Horde => {}
        }
    }

    fn ship_controls(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.selectable_value(&mut self.overlays.merge, None, "tiles");
            for (merge, name) in MERGES {
                ui.selectable_value(&mut self.overlays.merge, Some(merge), name);
            }
        });
        ui.horizontal(|ui| {
            let label = ui.label("Map");
            // A page can't open a file by its path.
            let can_type = cfg!(not(target_arch = "wasm32"));
            let hint = if can_type { "type or drop a file" } else { "drop its files here" };
            let name = TextEdit::singleline(&mut self.map_name).hint_text(hint);
            let name =
                ui.add(name.interactive(can_type).desired_width(125.0)).labelled_by(label.id);
            let is_entered = name.lost_focus() && ui.input(|keys| keys.key_pressed(Key::Enter));
            if can_type && (ui.button("Open").clicked() || is_entered) {
                let name = self.map_name.trim();
                self.open_map((!name.is_empty()).then(|| name.into()));
            }
            if ui.button("Caves").clicked() {
                self.open_map(None);
            }
        });
    }

    fn method_controls(&mut self, ui: &mut Ui) {
        let tuning = &mut self.tuning;
        ui.horizontal_wrapped(|ui| {
            for &method in Method::ALL {
                ui.selectable_value(&mut tuning.chosen, method, method.name());
            }
        });
        let [is_grid, is_tree] = [Method::grid(), Method::quadtree()].map(|it| it == tuning.chosen);
        let cell_size = Slider::new(&mut tuning.cell_size, 0.0..=500.0).logarithmic(true).integer();
        ui.add_enabled(is_grid, or_auto(cell_size, "cell size"));
        let capacity = Slider::new(&mut tuning.capacity, 0..=256).logarithmic(true);
        ui.add_enabled(is_tree, or_auto(capacity, "capacity"));
        ui.add_enabled(is_tree, or_auto(Slider::new(&mut tuning.depth, 0..=16), "depth"));
        if tuning.is_too_slow(self.game.count) {
            ui.colored_label(
                WARNING,
                "That would take too long for this many, so auto is running.",
            );
        }
    }
}

fn sprite_controls(ui: &mut Ui, settings: &mut Settings) {
    let [least, greatest] = &mut settings.sides;
    if ui.add(Slider::new(least, 1.0..=LARGEST_SPRITE).integer().text("least side")).changed() {
        *greatest = greatest.max(*least);
    }
    if ui.add(Slider::new(greatest, 1.0..=LARGEST_SPRITE).integer().text("greatest side")).changed()
    {
        *least = least.min(*greatest);
    }
    let mut field = settings.field_side();
    let slider = Slider::new(&mut field, LARGEST_SPRITE..=20_000.0).logarithmic(true).integer();
    if ui.add(slider.text("field").update_while_editing(false)).changed() {
        settings.field = Some(field);
    }
    ui.add(Slider::new(&mut settings.fixed, 0.0..=1.0).text("fixed share"));
}
