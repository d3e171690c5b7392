//! Places the shapes drawn on a tile as Tiled shows them, in a cell or as an object.

use quadrille::{Side, Tile, Vec2};

use super::conventions::{is_solid, one_way};
use super::figure::{Affine, Figure, FigureKind, Point, SIDES_OF_AN_ELLIPSE};
use super::plan::Verdict;
use super::subject::Subject;
use crate::model::{Entry, Form, Object, TileInfo, Tileset};

/// A corner drawn by hand misses its mark by under a pixel,
const SNAP_PIXELS: f64 = 1.0;
/// or by this fraction of a large tile, which is drawn on at a lower zoom.
const SNAP_FRACTION: f64 = 0.02;
/// In a tiny tile, a miss of more than this fraction is meant.
const MOST_SNAP_FRACTION: f64 = 0.125;

/// Even a circle takes as much memory as this many points.
pub(super) const LEAST_POINTS: usize = 4;

/// A figure, and the side that blocks if it is one-way.
pub(super) struct Part {
    pub figure: Figure,
    pub one_way: Option<Side>,
}

/// What a solid tile puts in a cell: a tile of the grid, and the parts that are no such tile,
/// about the cell's corner.
pub(super) fn in_cell(subject: &Subject, flagged: u32, verdict: Verdict) -> (Tile, Vec<Part>) {
    let cell = subject.layer.cell_size;
    let Some((tileset, info)) = drawn(subject, verdict) else {
        let (flips, _) = Affine::IDENTITY.flipped(flagged, cell);
        return (
            verdict.one_way.map_or(Tile::SOLID, |side| Tile::one_way(flips.side(side))),
            Vec::new(),
        );
    };
    let size = info.size.unwrap_or(tileset.tile_size);
    let map = draw(tileset, size, if tileset.fits_grid { cell } else { size }, flagged);
    let mut parts = parts(subject, info, verdict, map.shifted([0.0, cell[1]]));
    parts.iter_mut().for_each(|part| snap(&mut part.figure, cell));
    // A slope beside another part would have a seam with it, unless both are shapes.
    let is_alone = parts.len() == 1;
    let tiles =
        parts.iter().map(|part| as_tile(part, cell).filter(|tile| is_alone || tile.is_full()));
    let Some((index, tile)) = tiles.enumerate().find_map(|(index, tile)| Some((index, tile?)))
    else {
        return (Tile::EMPTY, parts);
    };
    parts.remove(index);
    (tile, parts)
}

/// The parts of a solid object, about its position.
pub(super) fn as_object(subject: &Subject, object: &Object, verdict: Verdict) -> Vec<Part> {
    let Some((map, size)) = tile_object(subject, object) else {
        return vec![Part { figure: Figure::of(object), one_way: verdict.one_way }];
    };
    let map = map.turned(object.degrees);
    match drawn(subject, verdict) {
        Some((_, info)) => parts(subject, info, verdict, map),
        None => {
            let one_way = verdict.one_way.map(|side| map.side(side));
            vec![Part { figure: Figure::rect(size).mapped(map), one_way }]
        }
    }
}

/// All that an object covers, solid or not, about its position and before it is turned.
pub(super) fn unturned(subject: &Subject, object: &Object) -> Vec<Figure> {
    let Some((map, size)) = tile_object(subject, object) else {
        return vec![Figure::unturned(object)];
    };
    match subject.drawn() {
        [] => vec![Figure::rect(size).mapped(map)],
        drawn => drawn.iter().map(|part| on_tile(part, map)).collect(),
    }
}

/// A bound on the points in `unturned`, where a rectangle of the object's own counts for nothing.
pub(super) fn most_points(subject: &Subject, object: &Object) -> usize {
    let points = |object: &Object| match &object.form {
        Form::Polygon(points) | Form::Polyline(points) => points.len(),
        Form::Ellipse if object.size[0] != object.size[1] => SIDES_OF_AN_ELLIPSE,
        _ => 0,
    };
    points(object)
        + subject.drawn().iter().map(|part| points(part).max(LEAST_POINTS)).sum::<usize>()
}

/// Where a side of an object's tile faces, after its flips and rotation.
pub(super) fn facing(subject: &Subject, object: &Object, side: Side) -> Side {
    tile_object(subject, object).map_or(side, |(map, _)| map.turned(object.degrees).side(side))
}

/// Old files give a tile object no size unless it was stretched.
pub(super) fn shown_size(subject: &Subject, object: &Object) -> Point {
    let is_natural = subject.value.is_some() && object.size.contains(&0.0);
    if is_natural { tile_size(subject) } else { object.size }
}

fn tile_size(subject: &Subject) -> Point {
    let Entry::Found(tileset, info) = subject.entry else { return subject.layer.cell_size };
    info.and_then(|info| info.size).unwrap_or(tileset.tile_size)
}

/// The size of an object's tile, and the way from its pixels to the object before it is turned.
fn tile_object(subject: &Subject, object: &Object) -> Option<(Affine, Point)> {
    let Form::Tile(flagged, _) = object.form else { return None };
    let unknown = Tileset { anchor: [0.0, 1.0], ..Tileset::default() };
    let tileset = if let Entry::Found(tileset, _) = subject.entry { tileset } else { &unknown };
    let (size, shown) = (tile_size(subject), shown_size(subject, object));
    let anchor = [-tileset.anchor[0] * shown[0], (1.0 - tileset.anchor[1]) * shown[1]];
    Some((draw(tileset, size, shown, flagged).shifted(anchor), size))
}

fn on_tile(object: &Object, map: Affine) -> Figure {
    Figure::of(object).mapped(Affine::IDENTITY.shifted(object.position).then(map))
}

fn drawn<'a>(subject: &Subject<'a>, verdict: Verdict) -> Option<(&'a Tileset, &'a TileInfo)> {
    let Entry::Found(tileset, Some(info)) = subject.entry else { return None };
    (verdict.keeps_shapes && !info.drawn.is_empty()).then_some((tileset, info))
}

/// From the pixels of a tile of `size` to a box of size `shown`, whose bottom left is the origin.
fn draw(tileset: &Tileset, size: Point, shown: Point, flagged: u32) -> Affine {
    let mut stretch =
        [0, 1].map(|axis| if size[axis] > 0.0 { shown[axis] / size[axis] } else { 1.0 });
    if tileset.keeps_aspect {
        stretch = [if stretch[0] < stretch[1] { stretch[0] } else { stretch[1] }; 2];
    }
    let centring = [0, 1].map(|axis| (shown[axis] - size[axis] * stretch[axis]) / 2.0);
    let (map, [_, height]) =
        Affine::IDENTITY.scaled(stretch).shifted(centring).flipped(flagged, shown);
    map.shifted([tileset.offset[0] * stretch[0], tileset.offset[1] * stretch[1] - height])
}

fn parts(tile: &Subject, info: &TileInfo, verdict: Verdict, map: Affine) -> Vec<Part> {
    let part = |object: &Object| {
        let own = Subject { object: Some(object), ..Subject::blank(tile.layer) };
        (is_solid(&own) != Some(false)).then(|| Part {
            figure: on_tile(object, map),
            one_way: one_way(&own).or(verdict.one_way).map(|side| map.side(side)),
        })
    };
    info.drawn.iter().filter_map(part).collect()
}

/// Moves corners that nearly lie on a cell's sides or middle lines onto them, so that a slope
/// meets its neighbours. A coordinate in whole pixels is taken as meant.
fn snap(figure: &mut Figure, cell: Point) {
    if let FigureKind::Round(_) = figure.kind {
        return;
    }
    let mut snapped = figure.clone();
    for point in &mut snapped.points {
        for (at, size) in point.iter_mut().zip(cell) {
            let mark = (*at / (size / 2.0)).round() * (size / 2.0);
            let miss = (*at - mark).abs();
            let is_near = miss < SNAP_PIXELS || miss <= SNAP_FRACTION * size;
            if is_near && miss <= MOST_SNAP_FRACTION * size && at.fract() != 0.0 {
                *at = mark;
            }
        }
    }
    let is_flat = |[low, high]: [Point; 2]| low[0] == high[0] || low[1] == high[1];
    if figure.kind == FigureKind::Polyline || !is_flat(snapped.bounds()) || is_flat(figure.bounds())
    {
        *figure = snapped;
    }
}

/// The grid's own tile for a part, if it has one.
fn as_tile(Part { figure, one_way }: &Part, cell: Point) -> Option<Tile> {
    if figure.kind != FigureKind::Polygon {
        return None;
    }
    let in_cell = |point: &Point| [0, 1].map(|axis| (point[axis] / cell[axis]) as f32);
    let tile = Tile::polygon(figure.points.iter().map(in_cell)).ok()?;
    let Some(side) = *one_way else { return Some(tile) };
    // Only the blocking face of a one-way tile counts, so a plank along it is as good as a block.
    let on_face = |corner: &Vec2| (*corner - Vec2::splat(0.5)).dot(side.normal()) == 0.5;
    let is_cell_corner = |corner: &Vec2| corner.x.fract() == 0.0 && corner.y.fract() == 0.0;
    (tile.points().filter(on_face).filter(is_cell_corner).count() == 2)
        .then_some(Tile::one_way(side))
}
