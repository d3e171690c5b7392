//! What each key does, and the list of them that is shown.

use eframe::egui::{InputState, Key, Ui};
use quadrille_scenes::{Kind, MERGES, Pad};

use crate::Playground;

const SCENE_KEYS: [Key; Kind::ALL.len()] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7];
/// Each player's left, right, up, down and action.
const PAD_KEYS: [[Key; 5]; 2] = [
    [Key::A, Key::D, Key::W, Key::S, Key::Space],
    [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown, Key::Enter],
];

/// The keys of every scene.
pub const COMMON: &[[&str; 2]] = &[
    ["1 to 7", "choose a scene"],
    ["M", "switch the method"],
    ["+  -", "double or halve the count"],
    ["P  N  R", "pause, step, restart"],
    ["T  C  V  X", "text, cells, shapes, contacts"],
    ["wheel", "zoom; 0 resets the view"],
    ["shift + drag", "pan; so does a middle drag"],
];

/// The keys of one scene.
pub fn of(kind: Kind) -> &'static [[&'static str; 2]] {
    match kind {
        Kind::Swarm => &[
            ["left button", "scatter the agents"],
            ["K", "Pong, on or off"],
            ["W S, up down", "move the paddles"],
            ["O", "hand back to the bots"],
        ],
        Kind::Sprites => &[],
        Kind::Slimes => &[["pointer", "search for the nearest slime"]],
        Kind::Tanks => &[
            ["W A S D, space", "blue drives and fires"],
            ["arrows, enter", "red drives and fires"],
            ["B", "add 300 bullets"],
            ["O", "hand back to the bots"],
        ],
        Kind::Wreckage => &[
            ["A D, W S", "drive, and tip the truck"],
            ["arrows", "work the crane"],
            ["left, right button", "drag, blow up"],
            ["O", "hand back to the bots"],
        ],
        Kind::Ship => &[
            ["A D, W or space", "run and jump; S drops"],
            ["left, right button", "dig or cut, build"],
            ["arrows, Q E", "fly and turn your ship"],
            ["G", "show the next merge"],
            ["O", "hand back to the bots"],
        ],
        Kind::Horde => &[
            ["W A S D", "run"],
            ["space", "fire at the nearest"],
            ["left button", "fire at the pointer"],
            ["O", "hand back to the bot"],
        ],
    }
}

impl Playground {
    pub(crate) fn read_keys(&mut self, ui: &Ui) {
        if ui.ctx().text_edit_focused() || ui.input(|keys| keys.modifiers.command) {
            self.game.input.pads.iter_mut().flatten().for_each(|pad| *pad = Pad::default());
            return;
        }
        let pressed: Vec<_> = ui.input(|keys| {
            self.read_pads(keys);
            let presses =
                Key::ALL.iter().map(|&key| std::iter::repeat_n(key, keys.num_presses(key)));
            presses.flatten().collect()
        });
        pressed.into_iter().for_each(|key| self.obey(key));
    }

    /// A bot plays until its player touches a key.
    fn read_pads(&mut self, keys: &InputState) {
        let is_held = |key| keys.key_down(key) || keys.key_pressed(key);
        let axis = |less, more| f32::from(is_held(more)) - f32::from(is_held(less));
        let (input, is_ship) = (&mut self.game.input, self.game.kind == Kind::Ship);
        for (player, [left, right, up, down, action]) in PAD_KEYS.into_iter().enumerate() {
            let turn = if is_ship && player == 1 { axis(Key::Q, Key::E) } else { 0.0 };
            let pad =
                Pad { x: axis(left, right), y: axis(up, down), turn, action: is_held(action) };
            if input.pads[player].is_some() || pad != Pad::default() {
                input.pads[player] = Some(pad);
            }
        }
        // Whoever takes up the tools or the character doesn't want a bot flying them away.
        if is_ship && (input.primary || input.secondary || input.pads.iter().any(Option::is_some)) {
            input.pads = input.pads.map(|pad| Some(pad.unwrap_or_default()));
        }
    }

    fn obey(&mut self, key: Key) {
        match key {
            Key::M => self.tuning.choose_next(),
            Key::P => self.game.is_paused ^= true,
            Key::N => self.game.step(),
            Key::R => self.started = None,
            Key::T => self.shows_text ^= true,
            Key::C => self.overlays.cells ^= true,
            Key::V => self.overlays.shapes ^= true,
            Key::X => self.overlays.contacts ^= true,
            Key::B => self.game.input.barrage = true,
            Key::O => self.game.input.pads = [None; 2],
            Key::Num0 => self.stage.reset(),
            Key::Plus | Key::Equals => self.change_count(|count| (2 * count).max(1)),
            Key::Minus => self.change_count(|count| count / 2),
            Key::K if self.kind == Kind::Swarm => {
                let settings = self.settings_mut();
                (settings.pong, settings.count) = (!settings.pong, None);
            }
            Key::G if self.kind == Kind::Ship => {
                let shown =
                    MERGES.iter().position(|&(merge, _)| Some(merge) == self.overlays.merge);
                self.overlays.merge =
                    MERGES.get(shown.map_or(0, |at| at + 1)).map(|&(merge, _)| merge);
            }
            _ => {
                let scene = SCENE_KEYS.iter().position(|&known| known == key);
                self.kind = scene.map_or(self.kind, |scene| Kind::ALL[scene]);
            }
        }
    }

    fn change_count(&mut self, change: impl Fn(usize) -> usize) {
        let (kind, settings) = (self.kind, self.settings_mut());
        let (least, most) = kind.counts().into_inner();
        settings.count = Some(change(settings.count_for(kind)).clamp(least, most));
    }
}
