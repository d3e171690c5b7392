//! Casts on through the tiles that something passes, to the faces that those hide.

use crate::narrow_phase::{Placed, Solid};
use crate::shape::RawHit;

/// One cast passes through no more materials of one grid than this. The next blocks it.
const MOST_PASSED: usize = 64;

/// One cast, which may be made against a collider with more or fewer of its tiles.
pub(crate) type Cast<'a> = dyn Fn(&Placed<'_>) -> Option<RawHit> + 'a;

/// The first hit that a cast does not pass through. A tile that it passes hides the faces behind, so
/// the cast is made again without that material.
pub(crate) fn first_unpassed(
    target: &Placed<'_>,
    first: RawHit,
    cast: &Cast<'_>,
    passes: &mut dyn FnMut(&RawHit) -> bool,
) -> Option<RawHit> {
    let (mut materials, mut hit, mut has_passed_ledge) = ([0; MOST_PASSED], Some(first), false);
    for count in 0..MOST_PASSED {
        let is_new = |it: &RawHit| it.tile.is_none_or(|it| !materials[..count].contains(&it.1));
        let mut hits = hit.into_iter().chain(hit.into_iter().flat_map(|it| covers(target, it)));
        let Some(passed) = hits.find(|it| is_new(it) && passes(it)) else { break };
        (materials[count], has_passed_ledge) = (passed.tile?.1, has_passed_ledge || passed.one_way);
        hit = cast(&target.ignoring(&materials[..=count]));
    }
    if !has_passed_ledge {
        return hit;
    }
    // Solid tiles may be of the same material as a ledge, and still block.
    let solid = target.with_one_way_tiles(false);
    let behind = cast(&solid)
        .filter(|it| !it.one_way)
        .and_then(|it| first_unpassed(&solid, it, &|it| cast(it).filter(|it| !it.one_way), passes));
    behind.filter(|it| hit.is_none_or(|hit| it.rank() <= hit.rank())).or(hit)
}

/// The tiles of other materials around one that a cast began inside. They may hide the face that
/// it was only touching.
fn covers(target: &Placed<'_>, hit: RawHit) -> impl Iterator<Item = RawHit> {
    let solid = target.solid;
    [[1, 0], [0, 1], [-1, 0], [0, -1]].into_iter().filter_map(move |[dx, dy]| {
        let (([x, y], own), Solid::Grid(grid)) = (hit.tile.filter(|_| hit.started_inside)?, solid)
        else {
            return None;
        };
        let cell = [x.saturating_add(dx), y.saturating_add(dy)];
        let tile = Some(grid.get(cell)).filter(|it| !it.is_empty() && it.material() != own)?;
        Some(RawHit { tile: Some((cell, tile.material())), ..hit })
    })
}
