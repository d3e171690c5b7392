//! A grid that moves: a ship, or a piece that has come loose.

use quadrille::{Collider, Id, Vec2, World};

use super::CRAFT;
use crate::material::{Material, from_blueprint};
use crate::random::Random;
use crate::{Pad, Result};

const BLUEPRINTS: [&[&str]; 3] = [
    &[
        "  JHHL                     ",
        " J#HH#                     ",
        " #####                   J#",
        "###########################",
        "7=========================F",
        " 7#######################F ",
        "   7EE#F   7EEEF   7#EEF   ",
    ],
    &[
        "#L                 ",
        "##L        JHHL    ",
        "7##L      J#HH##L  ",
        " #################L",
        " =================F",
        " 7EEF       7EEF   ",
    ],
    &[
        "        JHL        ",
        "J#L    JHHHL    J#L",
        "###   J#####L   ###",
        "===================",
        "###   7#####F   ###",
        "7EF     7EF     7EF",
    ],
];
/// The space that each ship starts in.
const BERTH: Vec2 = Vec2::new(36.0, 13.0);
const THRUST: f32 = 22.0;
/// In radians a second, each second.
const TORQUE: f32 = 3.0;
/// The linear and the angular damping of a flying ship.
const DRAG: [f32; 2] = [0.9, 2.4];
const BOUNCINESS: f32 = 0.35;
/// A bot picks a new goal about once in this many ticks.
const BOT_PATIENCE: f32 = 240.0;

pub(super) struct Craft {
    pub id: Id,
    pub has_helm: bool,
    /// Where its bot is heading.
    goal: Option<Vec2>,
}

impl Craft {
    /// Builds the fleet's ship with this number. The first is at the harbour, the rest around it.
    pub fn launch(world: &mut World, number: usize, harbour: Vec2) -> Result<Self> {
        let grid = from_blueprint(BLUEPRINTS[number % BLUEPRINTS.len()], 1.0)?;
        let berth =
            Vec2::new([0.0, BERTH.x, -BERTH.x][number % 3], -((number / 3) as f32) * BERTH.y);
        let ship = Collider::tiles(grid).at(harbour + berth).layers(CRAFT).bounciness(BOUNCINESS);
        let id = world.insert(ship.rigid())?;
        Self::of(world, id)
    }

    /// Lets a rigid grid fly if it has a helm, and fall if it has none.
    pub fn of(world: &mut World, id: Id) -> Result<Self> {
        let mut tiles = world.tiles(id).into_iter().flat_map(|grid| grid.tiles());
        let has_helm = tiles.any(|(_, tile)| Material::Helm.makes(tile));
        drop(tiles);
        let [linear, angular] = if has_helm { DRAG } else { [0.0; 2] };
        world.set_gravity_scale(id, f32::from(!has_helm))?;
        world.set_linear_damping(id, linear)?;
        world.set_angular_damping(id, angular)?;
        Ok(Self { id, has_helm, goal: None })
    }

    /// Fires the engines, by the pad or else by a bot.
    pub fn steer(
        &mut self,
        world: &mut World,
        pad: Option<Pad>,
        harbour: Vec2,
        random: &mut Random,
    ) -> Result<()> {
        let (true, Some(centre)) = (self.has_helm, world.center_of_mass(self.id)) else {
            return Ok(());
        };
        let pad = pad.unwrap_or_else(|| self.bot(centre, harbour, random));
        let tilt = world.rotation(self.id).unwrap_or_default().to_radians();
        // Left to itself, a ship leans into its course and then levels out.
        let turn = if pad.turn == 0.0 { (0.15 * pad.x - tilt).clamp(-1.0, 1.0) } else { pad.turn };
        let [mass, inertia] =
            [world.mass(self.id), world.inertia(self.id)].map(Option::unwrap_or_default);
        world.apply_force(self.id, Vec2::new(pad.x, pad.y) * (THRUST * mass), centre)?;
        Ok(world.apply_torque(self.id, turn * TORQUE * inertia)?)
    }

    /// Heads for random places, with no regard for what is in the way.
    fn bot(&mut self, centre: Vec2, harbour: Vec2, random: &mut Random) -> Pad {
        if self.goal.is_none() || random.chance(1.0 / BOT_PATIENCE) {
            self.goal =
                Some(harbour + Vec2::new(random.between(-50.0, 50.0), random.between(-16.0, 14.0)));
        }
        let course = (self.goal.unwrap_or(harbour) - centre) / 20.0;
        Pad { x: course.x.clamp(-0.5, 0.5), y: course.y.clamp(-0.4, 0.4), ..Pad::default() }
    }
}
