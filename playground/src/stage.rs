//! The scene's part of the window: panning, zooming, the pointer, and the one texture.

use eframe::egui::{
    Color32, ColorImage, PointerButton, Pos2, Rect, Sense, TextureHandle, TextureOptions, Ui,
};
use quadrille::Vec2;
use quadrille_scenes::{Camera, Canvas, Input, Overlays, Scene};

/// A larger stage is drawn at this many pixels and stretched, so that drawing stays quick.
const MOST_PIXELS: f32 = 2.5e6;
/// From all of the caves, to a few agents in a million.
const ZOOMS: [f32; 2] = [0.05, 500.0];
/// Scrolling by this many points zooms by a factor of e.
const SCROLL_PER_ZOOM: f32 = 250.0;

pub struct Stage {
    /// The view of the last frame, in points.
    pub camera: Camera,
    /// How the user has changed the scene's own view.
    pan: Vec2,
    zoom: f32,
    texture: Option<TextureHandle>,
}

impl Default for Stage {
    fn default() -> Self {
        let camera = Camera { center: Vec2::ZERO, scale: 1.0 };
        Self { camera, pan: Vec2::ZERO, zoom: 1.0, texture: None }
    }
}

impl Stage {
    pub fn reset(&mut self) {
        (self.pan, self.zoom) = (Vec2::ZERO, 1.0);
    }

    /// Takes the rest of the window, and reads the pointer. In a scene with no tools, any drag pans.
    pub fn interact(&mut self, ui: &mut Ui, has_tools: bool, input: &mut Input) -> Rect {
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::DRAG);
        let is_down = |button| {
            response.is_pointer_button_down_on()
                && ui.input(|input| input.pointer.button_down(button))
        };
        let is_panning =
            !has_tools || ui.input(|input| input.modifiers.shift) || is_down(PointerButton::Middle);
        input.primary = !is_panning && is_down(PointerButton::Primary);
        input.secondary = !is_panning && is_down(PointerButton::Secondary);

        let in_scene =
            |points: eframe::egui::Vec2| Vec2::new(points.x, points.y) / self.camera.scale;
        let offset = response.hover_pos().map(|pointer| in_scene(pointer - area.center()));
        input.pointer = offset.map(|offset| self.camera.center + offset);
        if is_panning {
            self.pan -= in_scene(response.drag_delta());
        }
        if let Some(offset) = offset {
            let factor =
                ui.input(|it| it.zoom_delta() * (it.smooth_scroll_delta.y / SCROLL_PER_ZOOM).exp());
            let zoom = (self.zoom * factor).clamp(ZOOMS[0], ZOOMS[1]);
            // What is under the pointer stays there.
            self.pan += offset * (1.0 - self.zoom / zoom);
            self.zoom = zoom;
        }
        area
    }

    pub fn paint(&mut self, ui: &Ui, area: Rect, scene: &mut dyn Scene, overlays: &Overlays) {
        if area.size().min_elem() < 1.0 {
            return;
        }
        let fitted = Camera::fitting(scene.view(), area.size().into());
        self.camera = Camera { center: fitted.center + self.pan, scale: fitted.scale * self.zoom };

        let widest = ui.input(|input| input.max_texture_side) as f32 / area.size().max_elem();
        let density = ui.pixels_per_point().min((MOST_PIXELS / area.area()).sqrt()).min(widest);
        let size = [area.width(), area.height()].map(|side| ((side * density) as usize).max(1));
        let mut canvas =
            Canvas::new(size, Camera { scale: self.camera.scale * density, ..self.camera });
        scene.draw(&mut canvas, overlays);

        let opaque = |[red, green, blue, _]: [u8; 4]| Color32::from_rgb(red, green, blue);
        let image = ColorImage::new(size, canvas.into_pixels().into_iter().map(opaque).collect());
        let texture = self.texture.get_or_insert_with(|| {
            ui.ctx().load_texture("scene", ColorImage::example(), TextureOptions::LINEAR)
        });
        texture.set(image, TextureOptions::LINEAR);
        let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
        ui.painter().image(texture.id(), area, whole, Color32::WHITE);
    }
}
