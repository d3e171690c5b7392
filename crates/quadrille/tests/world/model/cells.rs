//! Holds a grid's answers to those of one polygon for each cell, as nearly as rounding allows.

use quadrille::{Filter, Pose, Shape, Vec2};

use super::dice::{in_range, is_valid};
use super::item::{Blow, Item, Solid};
use super::{Question, Run};
use crate::support::list;

/// The polygons are placed in `f32`, by several sums of numbers as large as the scene.
const ROUNDING: f32 = 64.0 * f32::EPSILON;
/// Two grids with more pairs of cells than this are too slow to compare.
const MOST_PAIRS: usize = 1000;

/// A whole shape, or one cell of a grid.
#[derive(Debug)]
struct Part {
    cell: Option<[i32; 2]>,
    one_way: bool,
    shape: Shape,
    pose: Pose,
}

impl Part {
    fn pose_after(&self, step: Vec2) -> Pose {
        Pose::new(self.pose.position + step, self.pose.rotation)
    }

    fn distance(&self, step: Vec2, other: &Self) -> f32 {
        self.shape.distance(self.pose_after(step), &other.shape, other.pose).unwrap().distance
    }

    fn depth(&self, step: Vec2, other: &Self) -> f32 {
        let contact = self.shape.contact(self.pose_after(step), &other.shape, other.pose);
        contact.map_or(0.0, |contact| contact.depth)
    }
}

/// `None` if a cell is too small or too far out to be a polygon.
fn parts(item: &Item, ignored: &[u16]) -> Option<Vec<Part>> {
    let (cells, grid) = match &item.solid {
        Solid::Shape(shape) => {
            let (shape, pose) = (shape.clone(), item.pose);
            return Some(vec![Part { cell: None, one_way: false, shape, pose }]);
        }
        Solid::Tiles(tiles) => &**tiles,
    };
    let stretch = |at: Vec2| Vec2::new(at.x * grid.cell_size().x, at.y * grid.cell_size().y);
    let seen = cells.iter().filter(|(_, tile)| !ignored.contains(&tile.material()));
    let each = seen.map(|(&cell, tile)| {
        let pose = item.pose * Pose::at(stretch(Vec2::new(cell[0] as f32, cell[1] as f32)));
        let shape = Shape::polygon(tile.points().map(stretch)).ok().filter(|_| is_valid(pose))?;
        Some(Part { cell: Some(cell), one_way: tile.one_way_side().is_some(), shape, pose })
    });
    each.collect()
}

/// Something that moves by `delta`, and a grid in its way.
struct Meeting<'a> {
    pairs: Vec<(&'a Part, &'a Part)>,
    delta: Vec2,
    tolerance: f32,
}

impl Run<'_> {
    pub(super) fn check_cells(&mut self) {
        let (Some(id), Some(other)) = (self.pick_grid(), self.pick_grid()) else { return };
        let (dice, grid) = (&mut self.dice, &self.plain.items[&id]);
        let (kind, delta) = (dice.below(4), dice.offset(8.0));
        let solid = match kind {
            0 => Solid::Shape(Shape::circle(0.0).unwrap()),
            1 => self.plain.items[&other].solid.clone(),
            _ => Solid::Shape(dice.shape()),
        };
        let at = Pose::new(grid.pose.position + dice.offset(8.0), dice.pose().rotation);
        let mover = Item::new(solid, at);
        let ignored = if kind == 1 { &[] } else { dice.ignored() };
        let filter = Filter::ALL.ignore_materials(ignored);
        let (true, Some(moving), Some(cells)) =
            (is_valid(at), parts(&mover, ignored), parts(grid, ignored))
        else {
            return;
        };
        let size = |part: &Part| part.pose.position.length() + part.shape.bounding_radius();
        let scale = moving.iter().chain(&cells).map(size).fold(delta.length(), f32::max)
            + at.position.length()
            + grid.pose.position.length();
        if moving.len() * cells.len() > MOST_PAIRS || !in_range(delta.abs() + Vec2::splat(scale)) {
            return;
        }
        let _question = Question((&mover, delta, grid, ignored));
        let pairs = moving.iter().flat_map(|part| cells.iter().map(move |cell| (part, cell)));
        let meeting =
            Meeting { pairs: pairs.collect(), delta, tolerance: ROUNDING * scale + 1e-30 };
        meeting.check_standing(&mover, grid, filter);
        let blow = match kind {
            0 => grid.ray_blows(at.position, delta, filter).first().copied(),
            _ => mover.cast(delta, grid, filter),
        };
        meeting.check_blow(blow);
        self.found += usize::from(blow.is_some());
    }
}

impl Meeting<'_> {
    fn check_standing(&self, mover: &Item, grid: &Item, filter: Filter<'_>) {
        let (mut world, [a, b]) = mover.beside(grid);
        let distances = self.pairs.iter().map(|(part, cell)| part.distance(Vec2::ZERO, cell));
        match (world.distance_with(a, b, filter), distances.reduce(f32::min)) {
            (Some(gap), Some(least)) => {
                assert!((gap.distance - least).abs() <= self.tolerance, "{gap:?}, not {least}");
            }
            (gap, least) => assert!(gap.is_none() && least.is_none(), "{gap:?}, not {least:?}"),
        }

        let listed = list(|out| world.query(filter).cells_touching(a, out).unwrap());
        assert_eq!(mover.overlaps(grid, filter), !listed.is_empty());
        assert!(listed.iter().all(|found| self.is_near(Some(found.cell), Vec2::ZERO)));
        let contacts = list(|out| world.contacts_of_with(a, filter, out).unwrap());
        assert!(contacts.is_empty() || !listed.is_empty());
        for (part, cell) in &self.pairs {
            if part.depth(Vec2::ZERO, cell) > self.tolerance {
                assert!(
                    listed.iter().any(|found| Some(found.cell) == cell.cell),
                    "{part:?} is in {cell:?}"
                );
                assert!(
                    part.one_way || cell.one_way || !contacts.is_empty(),
                    "{part:?} is in {cell:?}"
                );
            }
        }
    }

    /// The mover stops at the cell named, and has gone through no solid cell on the way.
    fn check_blow(&self, blow: Option<Blow>) {
        let end = blow.map_or(1.0, |blow| blow.fraction);
        if blow.is_some_and(|blow| !blow.from_outside) {
            return assert!(self.pairs.iter().any(|(_, cell)| self.is_near(cell.cell, Vec2::ZERO)));
        }
        assert!(blow.is_none_or(|blow| self.is_near(blow.cell, self.delta * end)), "{blow:?}");
        for (part, cell) in self.pairs.iter().filter(|(part, cell)| !part.one_way && !cell.one_way)
        {
            for eighth in 0..=8 {
                let depth = part.depth(self.delta * (end * eighth as f32 / 8.0), cell);
                assert!(
                    depth <= self.tolerance,
                    "{part:?} goes {depth} into {cell:?}, by {eighth}/8 of {:?}, before {blow:?}",
                    self.delta
                );
            }
        }
    }

    fn is_near(&self, cell: Option<[i32; 2]>, step: Vec2) -> bool {
        let mut pairs = self.pairs.iter().filter(|(_, other)| other.cell == cell);
        pairs.any(|(part, cell)| part.distance(step, cell) <= self.tolerance)
    }
}
