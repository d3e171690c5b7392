//! Inserts, moves and other edits, each of which must fail just when its numbers are bad.

use quadrille::{Id, Pose, TileGrid, Vec2};

use super::dice::{in_range, is_valid};
use super::item::{Cells, Item, Solid};
use super::settings::Settings;
use super::{Run, attempt};

/// A grid is much slower to check than a shape.
const MOST_GRIDS: usize = 4;

impl Run<'_> {
    pub(super) fn insert(&mut self) {
        let grids = self.plain.items.values().filter(|item| item.shape().is_none()).count();
        let grid = if grids < MOST_GRIDS && self.dice.one_in(6) { self.any_grid() } else { None };
        let dice = &mut self.dice;
        let item = Item {
            solid: grid.unwrap_or_else(|| Solid::Shape(dice.shape())),
            pose: dice.pose(),
            layers: dice.bits(),
            mask: dice.mask(),
            tag: dice.byte().into(),
            fixed: dice.one_in(4),
            sensor: dice.one_in(6),
            enabled: !dice.one_in(10),
            one_way: dice.one_in(12).then(|| dice.offset(2.0)),
            settings: if dice.one_in(5) { Settings::any(dice) } else { Settings::default() },
        };
        let inserted = self.world.insert(item.collider());
        assert_eq!(inserted.is_ok(), is_acceptable(&item), "{item:?}");
        if let Ok(id) = inserted {
            assert!(
                !self.plain.removed.contains(&id) && self.plain.items.insert(id, item).is_none()
            );
        }
    }

    fn any_grid(&mut self) -> Option<Solid> {
        let dice = &mut self.dice;
        let size = if dice.one_in(2) { [dice.length(3.0), dice.length(3.0)] } else { [1.0; 2] };
        let mut grid = TileGrid::new(size).ok()?;
        let mut cells = Cells::new();
        for _ in 0..dice.below(24) {
            let (cell, tile) = (dice.cell(), dice.tile());
            if !tile.is_empty() && grid.set(cell, tile).is_ok() {
                cells.insert(cell, tile);
            }
        }
        Some(Solid::tiles(size.into(), cells))
    }

    pub(super) fn edit(&mut self) {
        let Some(id) = self.pick() else { return };
        let (world, dice) = (&mut self.world, &mut self.dice);
        let mut item = self.plain.items[&id].clone();
        let result = match dice.below(16) {
            0 => world.set_pose(id, set(&mut item.pose, dice.pose())),
            1 => world.set_rotation(id, set(&mut item.pose.rotation, dice.pose().rotation)),
            2 if item.shape().is_some() || dice.one_in(4) => {
                let shape = dice.shape();
                item.solid = Solid::Shape(shape.clone());
                world.set_shape(id, shape)
            }
            3 => world.set_layers(id, set(&mut item.layers, dice.bits())),
            4 => world.set_mask(id, set(&mut item.mask, dice.bits())),
            5 => world.set_fixed(id, set(&mut item.fixed, dice.one_in(2))),
            6 => world.set_sensor(id, set(&mut item.sensor, dice.one_in(2))),
            7 => world.set_enabled(id, set(&mut item.enabled, !dice.one_in(3))),
            8 => world.set_tag(id, set(&mut item.tag, dice.byte().into())),
            9 => {
                let facing = dice.one_in(3).then(|| dice.offset(2.0));
                world.set_one_way(id, set(&mut item.one_way, facing))
            }
            10..13 => {
                return self.remove(id);
            }
            _ => world.set_position(id, set(&mut item.pose.position, dice.point())),
        };
        assert_eq!(result.is_ok(), is_acceptable(&item), "{result:?} for {item:?}");
        if result.is_ok() {
            self.plain.items.insert(id, item);
        }
    }

    pub(super) fn remove(&mut self, id: Id) {
        self.forget_joints_of(id);
        let item = self.plain.items.remove(&id).unwrap();
        assert_eq!(self.world.remove(id).unwrap().shape(), item.shape());
        assert!(self.world.remove(id).is_none() && self.world.set_tag(id, 0).is_err());
        self.plain.removed.insert(id);
    }

    /// Moves every collider a step, or none if one would leave the range.
    pub(super) fn move_all(&mut self) {
        let steps = [(); 5].map(|()| self.dice.offset(1.0));
        let moves = self.plain.items.iter().zip(steps.iter().cycle());
        let (ids, positions): (Vec<_>, Vec<_>) =
            moves.map(|((&id, item), &step)| (id, item.pose.position + step)).unzip();
        let moved = attempt(&mut self.world, |world| world.set_positions(&ids, &positions)).is_ok();
        assert_eq!(moved, positions.iter().copied().all(in_range));
        for (item, position) in self.plain.items.values_mut().zip(positions).filter(|_| moved) {
            item.pose = Pose::new(position, item.pose.rotation);
        }
    }
}

/// Stores a value, and passes it on.
fn set<T: Copy>(field: &mut T, value: T) -> T {
    *field = value;
    value
}

fn is_acceptable(item: &Item) -> bool {
    let can_face = |facing| item.shape().is_some() && in_range(facing) && facing != Vec2::ZERO;
    is_valid(item.pose) && item.one_way.is_none_or(can_face) && item.settings.are_valid()
}
