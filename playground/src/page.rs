//! The playground on a web page: what `web/index.html` calls.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use eframe::egui::Context;
use eframe::web_sys::HtmlCanvasElement;
use eframe::{WebOptions, WebRunner};
use quadrille_scenes::Kind;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::Playground;

/// The endings of maps, those that refer to other files first. Any other file comes after these.
const MAPS: [&str; 5] = ["tmx", "tmj", "ldtk", "json", "xml"];
/// The endings of tilesets and templates, which are never the map.
const PARTS: [&str; 4] = ["tsx", "tsj", "tx", "tj"];

#[wasm_bindgen]
pub struct Page {
    runner: WebRunner,
    context: Context,
}

#[wasm_bindgen]
impl Page {
    /// Starts on a canvas, with the scene of this name if there is one.
    pub async fn start(canvas: HtmlCanvasElement, scene: String) -> Result<Page, JsValue> {
        let (runner, context) = (WebRunner::new(), Rc::new(RefCell::default()));
        let created = context.clone();
        let options = WebOptions { dithering: false, ..Default::default() };
        let create: eframe::AppCreator<'_> = Box::new(move |creation| {
            created.replace(creation.egui_ctx.clone());
            Ok(Box::new(Playground::default()))
        });
        runner.start(canvas, options, create).await?;
        let page = Self { runner, context: context.take() };
        page.choose(&scene);
        Ok(page)
    }

    /// Switches to the scene of this name, if there is one.
    pub fn choose(&self, scene: &str) {
        if let Some(kind) = Kind::ALL.into_iter().find(|kind| kind.name() == scene) {
            self.edit(|playground| playground.kind = kind);
        }
    }

    /// The name of the scene that is chosen.
    pub fn scene(&self) -> Option<String> {
        Some(self.runner.app_mut::<Playground>()?.kind.name().into())
    }

    /// What the canvas shows, in words.
    pub fn describe(&self) -> Option<String> {
        let game = &self.runner.app_mut::<Playground>()?.game;
        let text = game.problem.clone().unwrap_or_else(|| game.scene.caption());
        Some(format!("{}, {}, tick {}: {text}", game.kind.name(), game.method.name(), game.ticks))
    }

    /// Keeps a file that was dropped, in place of any of the same name.
    pub fn add_file(&self, name: String, bytes: Vec<u8>) {
        self.edit(|playground| {
            let files = &mut playground.settings[Kind::Ship as usize].files;
            Arc::make_mut(files).insert(name.into(), bytes);
        });
    }

    /// Opens the map among some files that were dropped together. If they are only what a map
    /// refers to, it tries the last map again.
    pub fn open(&self, names: Vec<String>) {
        let ending = |name: &str| {
            Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
        };
        self.edit(|playground| {
            let last = playground.settings[Kind::Ship as usize].map.clone();
            let is_part = |name: &str| match &*ending(name) {
                "ldtkl" => {
                    last.as_ref().is_some_and(|map| ending(&map.to_string_lossy()) == "ldtk")
                }
                other => PARTS.contains(&other),
            };
            let rank = |name: &&String| MAPS.iter().take_while(|&&it| it != ending(name)).count();
            let map = names.iter().filter(|name| !is_part(name)).min_by_key(rank);
            let map = map.map(Into::into).or_else(|| last.clone());
            playground.open_map(map.or_else(|| names.first().map(Into::into)));
        });
    }

    fn edit(&self, edit: impl FnOnce(&mut Playground)) {
        if let Some(mut playground) = self.runner.app_mut::<Playground>() {
            edit(&mut playground);
        }
        self.context.request_repaint();
    }
}
