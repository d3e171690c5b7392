//! Builds one layer's grid and shapes, by its plan.

use std::collections::{BTreeMap, BTreeSet, btree_map};

use quadrille::{Shape, ShapeKind, Tile, TileGrid, Vec2};

use super::conventions::{is_solid, one_way};
use super::drawing::{self, LEAST_POINTS, Part};
use super::figure::{Affine, FigureKind, Point, position};
use super::materials::Numbering;
use super::notes::Notes;
use super::plan::{Plan, Test, Verdict};
use super::rule::Kind;
use super::subject::Subject;
use super::{BakedLayer, BakedShape, Options, Rule};
use crate::error::{Error, Result, listed, quoted};
use crate::limits::{Budget, CHUNKS, SHAPE_POINTS, STRETCHES, VALUES};
use crate::model::{Form, LayerKind, Object, RuleTile, Run, VALUE_MASK, to_vec2};

/// Below this length, setting cells one by one is faster than a fill.
const SHORTEST_FILL: u32 = 24;

/// What the layers of one bake share.
pub(super) struct Baker<'a> {
    options: &'a Options,
    numbering: &'a Numbering<'a>,
    pub notes: Notes,
    /// It only counts against the limits, and places no tiles.
    is_dry: bool,
    chunks: Budget,
    stretches: Budget,
    points: Budget,
}

/// What one value, with its flips, puts in each cell that holds it.
struct Stamp {
    tile: Tile,
    shapes: Vec<LocalShape>,
}

/// A shape, and where its origin lies from the corner of a cell or the position of an object.
struct LocalShape {
    baked: BakedShape,
    origin: Point,
    points: usize,
}

impl<'a> Baker<'a> {
    pub fn new(options: &'a Options, numbering: &'a Numbering<'a>, notes: Notes) -> Self {
        let [chunks, stretches, points] = [CHUNKS, STRETCHES, SHAPE_POINTS].map(Budget::new);
        Self { options, numbering, notes, is_dry: false, chunks, stretches, points }
    }

    /// Bakes each layer. If they could pass a limit, it first counts them, to refuse before the
    /// memory is spent.
    pub fn layers(&mut self, plans: &[Plan]) -> Result<Vec<BakedLayer>> {
        let bounds = plans.iter().map(|plan| plan.layer.cells.most_runs_and_chunks());
        let [runs, chunks] = bounds.fold([0; 2], |sum, own| [sum[0] + own[0], sum[1] + own[1]]);
        let bake = |baker: &mut Self, plan: &Plan| {
            baker.layer(*plan).map_err(|error| error.within(plan.layer.place()))
        };
        if STRETCHES.check(runs).and(CHUNKS.check(chunks)).is_err() {
            let fresh = Self::new(self.options, self.numbering, Notes::default());
            let mut dry = Self { is_dry: true, ..fresh };
            plans.iter().try_for_each(|plan| bake(&mut dry, plan).map(drop))?;
        }
        plans.iter().map(|plan| bake(self, plan)).collect()
    }

    fn layer(&mut self, plan: Plan) -> Result<BakedLayer> {
        let (layer, factors) = (plan.layer, self.options.factors());
        let baked = BakedLayer {
            index: layer.index,
            level: layer.level.clone(),
            name: layer.name().map(String::from),
            offset: position([0, 1].map(|axis| layer.offset[axis] * factors[axis]))?,
            grid: TileGrid::new(to_vec2(layer.cell_size.map(|side| side * factors[0])))
                .map_err(Error::invalid)?,
            shapes: Vec::new(),
            cells_of_shapes: 0,
            material_names: BTreeMap::new(),
        };
        let mut builder = Builder { baker: self, plan, baked, left_out: BTreeSet::new() };
        builder.cells()?;
        for object in layer.drawn_objects()? {
            builder
                .object(object)
                .map_err(|error| error.within(format!("object {}", object.id)))?;
        }
        let Builder { baked, left_out, .. } = builder;
        if !left_out.is_empty() {
            self.notes.add(layer, &format!("left out as not solid: {}", listed(left_out)));
        }
        Ok(baked)
    }
}

struct Builder<'a, 'b> {
    baker: &'b mut Baker<'a>,
    plan: Plan<'b>,
    baked: BakedLayer,
    /// What a convention has kept out of a layer that is otherwise solid.
    left_out: BTreeSet<String>,
}

impl Builder<'_, '_> {
    fn cells(&mut self) -> Result<()> {
        let layer = self.plan.layer;
        // In a CSV file whose 0 is empty, a flipped 0 can only be a tile.
        let mask = if layer.kind == LayerKind::Numbers { u32::MAX } else { VALUE_MASK };
        let empty = self.empty_value();
        let mut stamps = BTreeMap::new();
        let mut chunks = Chunks::default();
        // Unlike values often make the same tile, so runs are joined before they are placed.
        let mut pending: Option<(Run, Tile)> = None;
        for run in layer.cells.runs().filter(|run| Some(run.flagged & mask) != empty) {
            let within = |error: Error| error.within(run.place());
            VALUES.check(stamps.len() as u64)?;
            let stamp = match stamps.entry(run.flagged) {
                btree_map::Entry::Occupied(known) => known.into_mut(),
                btree_map::Entry::Vacant(new) => {
                    let subject = Subject::tile(layer, run.flagged).map_err(within)?;
                    new.insert(self.stamp(&subject, run.flagged).map_err(within)?)
                }
            };
            self.place_shapes(run, stamp).map_err(within)?;
            match &mut pending {
                _ if stamp.tile.is_empty() => {}
                Some((last, tile)) if *tile == stamp.tile && last.end() == run.first => {
                    last.len += run.len
                }
                _ => self.place_tiles(pending.replace((run, stamp.tile)), &mut chunks)?,
            }
        }
        self.place_tiles(pending, &mut chunks)?;
        let mut stacks = layer.rule_tiles.chunk_by(|a, b| a.cell == b.cell);
        stacks.try_for_each(|stack| self.place_rule_tiles(stack, &mut chunks))
    }

    /// Judges one cell of an IntGrid again, with the tags of the tiles that rules have put on it.
    /// Of several, one that is solid counts first, then one that is one-way, then an exception.
    fn place_rule_tiles(&mut self, stack: &[RuleTile], chunks: &mut Chunks) -> Result<()> {
        let mut heard = Vec::new();
        for tile in stack {
            let subject = Subject::under(self.plan.layer, tile)?;
            let is_picked =
                matches!(self.plan.test, Test::Chosen(_)) && self.plan.judge(&subject)?.is_some();
            let strength = match (one_way(&subject), is_solid(&subject)) {
                (None, Some(true)) => 3,
                (Some(_), _) => 2,
                (None, Some(false)) => 1,
                (None, None) => 0,
            };
            heard.push(((is_picked, strength), subject, tile));
        }
        let Some((_, subject, tile)) = heard.into_iter().max_by_key(|it| it.0) else {
            return Ok(());
        };
        let value = Subject { rule_tile: None, ..subject };
        // A ladder stays one, whatever is drawn behind it.
        if is_solid(&value) == Some(false) && !matches!(self.plan.test, Test::Chosen(_)) {
            return Ok(());
        }
        // Rules mirror tiles for their looks, so a flip counts only if the tile gave the side.
        let gave_side = one_way(&value).is_none() && one_way(&subject).is_some();
        let stamp = self.stamp(&subject, if gave_side { tile.flagged } else { 0 })?;
        let cell = self.baker.options.cell(tile.cell);
        self.baker.chunks.spend(chunks.insert(TileGrid::chunk_of(cell)).into())?;
        self.baked.grid.set(cell, stamp.tile).map(drop).map_err(Error::invalid)
    }

    /// A value that the user lists as solid is not empty, except Tiled's 0, which is no tile.
    fn empty_value(&self) -> Option<u32> {
        let layer = self.plan.layer;
        let chosen = self.baker.options.empty.filter(|_| layer.is_whole_file());
        let empty = chosen.map(i32::cast_unsigned).or(layer.empty)?;
        let is_listed = match self.plan.test {
            Test::Chosen(Rule { kind: Kind::Listed { values, .. }, .. }) => {
                values.iter().any(|range| range.contains(&empty))
            }
            _ => false,
        };
        (layer.kind == LayerKind::Tiles || !is_listed).then_some(empty)
    }

    fn stamp(&mut self, subject: &Subject, flagged: u32) -> Result<Stamp> {
        if let Some(tileset) = self.plan.layer.palette.outgrown_by(flagged & VALUE_MASK) {
            let name = quoted(&tileset.name);
            self.note(&format!(
                "it has tiles beyond the end of tileset {name}, which are taken as plain"
            ));
        }
        let Some((verdict, material)) = self.judge(subject)? else {
            return Ok(Stamp { tile: Tile::EMPTY, shapes: Vec::new() });
        };
        let (tile, parts) = drawing::in_cell(subject, flagged, verdict);
        let tile = if self.baker.options.y_up { tile.flipped_y() } else { tile };
        Ok(Stamp { tile: tile.with_material(material), shapes: self.shapes(parts, material)? })
    }

    /// The verdict on something solid, and its material.
    fn judge(&mut self, subject: &Subject) -> Result<Option<(Verdict, u16)>> {
        let is_whole = self.plan.test == Test::Whole;
        let Some(verdict) = self.plan.judge(subject)? else {
            if is_whole && !subject.is_air() {
                self.left_out.insert(subject.describe());
            }
            return Ok(None);
        };
        if let (true, Some(error)) = (is_whole, subject.entry.missing()) {
            self.note(&format!("tiles are taken as full cells, without their tileset: {error}"));
        }
        let (material, name) = self.baker.numbering.of(subject)?;
        if let Some(name) = name {
            self.baked.material_names.entry(material).or_insert_with(|| name.into());
        }
        Ok(Some((verdict, material)))
    }

    fn note(&mut self, note: &str) {
        self.baker.notes.add(self.plan.layer, note);
    }

    fn place_tiles(&mut self, stretch: Option<(Run, Tile)>, chunks: &mut Chunks) -> Result<()> {
        let Some((run, tile)) = stretch else { return Ok(()) };
        let ([x, y], end) = (self.baker.options.cell(run.first), run.end()[0]);
        let ([first, row], [last, _]) =
            (TileGrid::chunk_of([x, y]), TileGrid::chunk_of([end - 1, y]));
        self.baker
            .chunks
            .spend((first..=last).filter(|&column| chunks.insert([column, row])).count())?;
        self.baker.stretches.spend(1)?;
        let grid = &mut self.baked.grid;
        let placed = match run.len {
            _ if self.baker.is_dry => Ok(()),
            // LDtk can stack tiles, and one that is one-way leaves a solid one solid.
            _ if tile.one_way_side().is_some() => (x..end).try_for_each(|x| {
                if grid.get([x, y]).is_full() { Ok(()) } else { grid.set([x, y], tile).map(drop) }
            }),
            SHORTEST_FILL.. => grid.fill_rect([x, y], [run.len, 1], tile),
            _ => (x..end).try_for_each(|x| grid.set([x, y], tile).map(drop)),
        };
        placed.map_err(Error::invalid)
    }

    fn place_shapes(&mut self, run: Run, stamp: &Stamp) -> Result<()> {
        if stamp.shapes.is_empty() {
            return Ok(());
        }
        let ([width, height], y) = (self.plan.layer.cell_size, run.first[1]);
        for x in run.first[0]..run.end()[0] {
            for shape in &stamp.shapes {
                let cell = self.baker.options.cell([x, y]);
                self.place(shape, [f64::from(x) * width, f64::from(y) * height])?.cell = Some(cell);
            }
            self.baked.cells_of_shapes += u64::from(stamp.tile.is_empty());
        }
        Ok(())
    }

    fn object(&mut self, object: &Object) -> Result<()> {
        let subject = Subject::object(self.plan.layer, object)?;
        let Some((verdict, material)) = self.judge(&subject)? else { return Ok(()) };
        let id = (!matches!(object.form, Form::Entity { .. })).then_some(object.id);
        for shape in self.shapes(drawing::as_object(&subject, object, verdict), material)? {
            self.place(&shape, object.position)?.object = Some((id, object.labels.clone()));
        }
        Ok(())
    }

    fn shapes(&mut self, parts: Vec<Part>, material: u16) -> Result<Vec<LocalShape>> {
        let to_game = Affine::IDENTITY.scaled(self.baker.options.factors());
        let mut shapes = Vec::new();
        for Part { figure, one_way } in parts {
            let points = figure.points.len().max(LEAST_POINTS);
            self.baker.points.spend(points)?;
            let figure = figure.mapped(to_game);
            let Some((shape, origin)) = figure.to_shape().map_err(Error::invalid)? else {
                continue;
            };
            if figure.kind == FigureKind::Polygon && is_loop(&shape) {
                self.note("a polygon crosses itself or has no area, so only its outline is solid");
            }
            let one_way = one_way.map(|side| to_game.side(side));
            let baked = BakedShape {
                shape,
                position: Vec2::ZERO,
                material,
                one_way,
                cell: None,
                object: None,
            };
            shapes.push(LocalShape { baked, origin, points });
        }
        Ok(shapes)
    }

    /// Adds a shape at a point in the layer's pixels.
    fn place(&mut self, shape: &LocalShape, at: Point) -> Result<&mut BakedShape> {
        self.baker.points.spend(shape.points)?;
        let factors = self.baker.options.factors();
        let position = position([0, 1].map(|axis| at[axis] * factors[axis] + shape.origin[axis]))?;
        let index = self.baked.shapes.len();
        self.baked.shapes.push(BakedShape { position, ..shape.baked.clone() });
        Ok(&mut self.baked.shapes[index])
    }
}

fn is_loop(shape: &Shape) -> bool {
    matches!(shape.kind(), ShapeKind::Chain { closed: true, .. })
}

/// The chunks of one layer that have tiles.
#[derive(Default)]
struct Chunks {
    all: BTreeSet<[i32; 2]>,
    /// Most runs are in the same chunk as the one before.
    last: Option<[i32; 2]>,
}

impl Chunks {
    /// Returns whether it is new.
    fn insert(&mut self, chunk: [i32; 2]) -> bool {
        self.last.replace(chunk) != Some(chunk) && self.all.insert(chunk)
    }
}
