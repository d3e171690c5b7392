//! The text above the scene: its speed, a graph of collision time, its counts and its caption.

use eframe::egui::{
    Align2, Color32, FontId, Label, RichText, Sense, Shape, Stroke, Ui, pos2, vec2,
};

use crate::ACCENT;
use crate::game::{Game, HISTORY};

/// The time shown is the mean of this many ticks.
const AVERAGED: usize = 30;
/// The five figures and the graph take this many points. With fewer, the graph is left out.
const FULL_WIDTH: f32 = 790.0;

pub fn show(ui: &mut Ui, game: &mut Game) {
    ui.horizontal(|ui| {
        let recent = game.times.iter().rev().take(AVERAGED);
        let time = recent.clone().fold(0.0, |sum, time| sum + time) / recent.len().max(1) as f32;
        let rate =
            if game.is_paused { "paused".into() } else { format!("{:.0}", 1.0 / game.frame_time) };
        let counts = game.counts();
        let has_room = ui.available_width() >= FULL_WIDTH;
        let width = (ui.available_width() / 5.0 - ui.spacing().item_spacing.x).clamp(0.0, 100.0);
        let figure = |ui: &mut Ui, name, value| figure(ui, width, name, value);
        figure(ui, "frames/s", rate);
        figure(ui, "collision", milliseconds(time));
        if has_room {
            graph(ui, game);
        }
        figure(ui, "objects", grouped(counts.objects as u64));
        figure(ui, "tests", counts.tests.map_or("-".into(), grouped));
        figure(ui, "pairs", grouped(counts.pairs as u64));
    });
    let caption = format!("{}, tick {}: {}", game.method.name(), game.ticks, game.scene.caption());
    ui.add(Label::new(caption).truncate());
}

fn figure(ui: &mut Ui, width: f32, name: &str, value: String) {
    ui.vertical(|ui| {
        ui.set_min_width(width);
        ui.label(RichText::new(value).size((0.24 * width).clamp(10.0, 19.0)).strong());
        ui.label(RichText::new(name).color(ACCENT));
    });
}

fn graph(ui: &mut Ui, game: &Game) {
    let (area, _) = ui.allocate_exact_size(vec2(HISTORY as f32, 40.0), Sense::hover());
    let peak = game.times.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let start = area.right() - game.times.len() as f32;
    let point = |(tick, time): (usize, &f32)| {
        pos2(start + tick as f32, area.bottom() - area.height() * time / peak)
    };
    let painter = ui.painter();
    painter.rect_filled(area, 2.0, Color32::from_black_alpha(90));
    painter.add(Shape::line(
        game.times.iter().enumerate().map(point).collect(),
        Stroke::new(1.0, ACCENT),
    ));
    let (corner, font) = (area.left_top() + vec2(3.0, 1.0), FontId::proportional(10.0));
    painter.text(corner, Align2::LEFT_TOP, milliseconds(peak), font, Color32::LIGHT_GRAY);
    ui.add_space(12.0);
}

fn milliseconds(time: f32) -> String {
    format!("{time:.*} ms", if time < 1.0 { 3 } else { 1 })
}

/// A count with commas.
fn grouped(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", grouped(count / 1000), count % 1000)
    }
}
