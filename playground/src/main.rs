//! Opens the window. A map file may be named, to play in it.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> eframe::Result {
    let mut playground = quadrille_playground::Playground::default();
    if let Some(map) = std::env::args_os().nth(1) {
        if map == "-h" || map == "--help" {
            println!("Usage: quadrille-playground [MAP]\n\nThe keys are listed in the window.");
            return Ok(());
        }
        playground.open_map(Some(map.into()));
    }
    let viewport = eframe::egui::ViewportBuilder::default().with_inner_size([1360.0, 850.0]);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    eframe::run_native("Quadrille", options, Box::new(|_| Ok(Box::new(playground))))
}

/// In a browser, the page starts the library's `Page` instead.
#[cfg(target_arch = "wasm32")]
fn main() {}
