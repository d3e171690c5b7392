//! Opens the window. A map file may be named, to play in it.

use eframe::egui::{Ui, ViewportBuilder};
use quadrille_playground::Playground;

struct Window(Playground);

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }
}

fn main() -> eframe::Result {
    let mut playground = Playground::default();
    if let Some(map) = std::env::args_os().nth(1) {
        if map == "-h" || map == "--help" {
            println!("Usage: quadrille-playground [MAP]\n\nThe keys are listed in the window.");
            return Ok(());
        }
        playground.open_map(Some(map.into()));
    }
    let viewport = ViewportBuilder::default().with_inner_size([1360.0, 850.0]);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    eframe::run_native("Quadrille", options, Box::new(|_| Ok(Box::new(Window(playground)))))
}
