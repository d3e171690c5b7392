//! Makes a pair's manifolds again, and keeps those that should bear: none at a seam between two
//! colliders, and none that a one-way surface lets by.

use alloc::vec::Vec;

use super::cache::{CachedManifold, Known, Pair};
use super::graph::Graph;
use super::node::{NONE, Node};
use super::tick::Tick;
use crate::colliders::Store;
use crate::math::{Aabb, Each, Frame, MAX_COORDINATE, Point, Pose, Vec2, min, scalar};
use crate::narrow_phase::{Generator, Manifold, Placed, Reference, Side, Tolerances, way_out};
use crate::shape::Shape;

/// A pair that closes by more than this share of its size in a step is cast, to find where it will
/// meet. Below that, a wider margin is enough.
const MOST_SPECULATION: f32 = 0.5;
/// If the cast can't tell, the margin grows to no more than this many sizes.
const WIDEST_MARGIN: f32 = 16.0;
/// A pair with no manifold is searched this many sizes farther, so that it can be left for longer.
const HORIZON: f32 = 0.4;
/// A one-way surface blocks only along normals that face its way by this cosine.
const LEAST_BLOCKING: f64 = 0.1;
/// A corner is hidden once a neighbour is this many radians over the line that touches it.
const LEAST_HIDING: f64 = 1e-4;

/// One pair as it is now.
pub(super) struct Refresh<'a> {
    pub graph: &'a Graph,
    pub store: &'a Store,
    pub tick: &'a Tick,
    pub pair: &'a Pair,
    pub nodes: [&'a Node; 2],
    /// The second body in the first one's frame, and how far its centre is about to move there.
    pub frame: Frame,
    pub delta: Vec2,
    /// The most that any point of it is about to move there.
    pub travel: f32,
    pub size: f32,
}

impl Refresh<'_> {
    /// Adds the new manifolds to `out`, and gives what is now known of the pair, with its reach.
    #[inline(never)]
    pub(super) fn run(
        &self,
        generator: &mut Generator,
        out: &mut Vec<CachedManifold>,
    ) -> (Known, f32) {
        let ([a, b], tick, size) = (self.nodes, self.tick, self.size);
        let mut buffers = [[0; _]; 2];
        let mut sides = self.pair.nodes.each(|node| self.graph.side(self.store, node));
        for ((side, buffer), [own, other]) in
            sides.iter_mut().zip(&mut buffers).zip([[a, b], [b, a]])
        {
            let open = self.store.open_materials(own.slot(), other.slot(), buffer);
            if !open.is_empty() {
                (side.placed, side.outline) = (side.placed.ignoring(open), None);
            }
        }
        let is_convex = sides.iter().all(|side| side.convex().is_some());
        let may_be_buried = !is_convex && matches!(self.pair.known, Known::Nothing | Known::Deep);
        let slop = tick.slop(size);
        generator.manifolds.clear();
        let overlaps = may_be_buried
            && !a.is_one_way
            && !b.is_one_way
            && sides[0].placed.overlaps(&sides[1].placed);
        if overlaps {
            if !a.is_dynamic() && sides[1].convex().is_none() {
                generator.add_piercing(&sides, b.core, (0.25 * b.thickness + slop).into());
            }
            if generator.manifolds.is_empty()
                && let Some(manifold) = self.dig_out(generator, &sides)
            {
                out.push(manifold);
                return (Known::Deep, 0.0);
            }
        }
        let piercings = generator.manifolds.len();

        let skins = [a.skin(tick), b.skin(tick)];
        let least = slop + tick.drift_limit(size);
        let mut speculation = scalar::min(self.travel, MOST_SPECULATION * size + slop);
        // Such a pair will be stale by the next step, so its manifolds need serve only this motion.
        let is_passing = self.delta.length() > tick.drift_limit(size);
        let motion = |margin: f32| match is_passing {
            true => self.delta * scalar::min((margin - least) / self.travel, 1.0),
            false => Vec2::ZERO,
        };
        let tolerances = |margin: f32| Tolerances {
            motion: motion(margin).into(),
            margin: f64::from(margin + skins[0] + skins[1]),
            horizon: if self.pair.count == 0 { (margin + HORIZON * size).into() } else { 0.0 },
            slop: slop.into(),
        };
        // Manifolds are made in the frame of the first collider, and not of its centre of mass.
        let origin = a.center + self.frame.origin;
        let frame_at = |origin| Frame { origin, ..self.frame }.shifted(-b.center);
        let mut ahead = origin;
        if self.travel > speculation {
            let delta = a.frame.turn(self.delta.into()).to_vec2();
            let limit = Vec2::splat(MAX_COORDINATE);
            let hit = sides[1].placed.cast(delta.max(-limit).min(limit), &sides[0].placed, 1.0);
            match hit {
                Some(hit) if hit.started_inside => {
                    speculation = scalar::min(self.travel, WIDEST_MARGIN * size + slop)
                }
                Some(hit) => {
                    ahead = origin + Point::from(self.delta) * hit.fraction.into();
                    generator.add(&sides, frame_at(ahead), &tolerances(least + speculation));
                }
                None => {}
            }
        }
        let early = generator.manifolds.len();
        let gap = generator.add(&sides, frame_at(origin), &tolerances(least + speculation)) as f32;

        let (start, mut deepest) = (out.len(), 0.0);
        let mut reach = if is_passing && !is_convex { 0.0 } else { least + speculation };
        for at in 0..generator.manifolds.len() {
            let (earlier, rest) = generator.manifolds.split_at_mut(at);
            let manifold = &mut rest[0];
            let is_opposed =
                earlier.iter().take(piercings).any(|it| it.normal.dot(manifold.normal) < -0.5);
            if is_opposed
                || at >= early && earlier[..early].iter().any(|it| it.features == manifold.features)
            {
                continue;
            }
            if at >= early && manifold.reference == Reference::Corners && self.travel > slop {
                manifold.anticipate(self.delta.into());
                // That normal is right only for this velocity.
                reach = 0.0;
            }
            let mut cached = CachedManifold::new(
                manifold,
                [origin, if (piercings..early).contains(&at) { ahead } else { origin }],
            );
            let old = cached.predecessor(&self.graph.manifolds[self.pair.manifolds()]);
            if self.is_let_by(manifold, old.is_some(), slop) || self.is_hidden(manifold, slop) {
                continue;
            }
            if let Some(old) = old {
                cached.inherit(old);
            }
            cached.radii = [cached.radii[0] + skins[0], cached.radii[1] + skins[1]];
            self.mix_surfaces(manifold, old, &mut cached);
            deepest = min(deepest, manifold.separation());
            out.push(cached);
        }
        let is_bare = out.len() == start;
        if is_bare && overlaps {
            (Known::Deep, 0.0)
        } else if is_bare && early == 0 && gap - skins[0] - skins[1] > least + speculation {
            (Known::Apart, gap - skins[0] - skins[1])
        } else if -deepest as f32 > 0.25 * self.thinnest() + slop || is_bare && self.pair.count > 0
        {
            (Known::Deep, if piercings > 0 { 0.0 } else { reach })
        } else {
            (Known::Near, reach)
        }
    }

    fn thinnest(&self) -> f32 {
        let [a, b] = self.nodes.map(|node| node.thickness);
        if a == 0.0 || b == 0.0 { a + b } else { scalar::min(a, b) }
    }

    /// A manifold between the centres of mass, which parts buried bodies without turning them.
    #[cold]
    fn dig_out(&self, generator: &mut Generator, sides: &[Side; 2]) -> Option<CachedManifold> {
        let [a, b] = self.nodes;
        if !generator.is_buried(sides) {
            return None;
        }
        let step = scalar::max(0.5 * self.thinnest(), self.tick.slop(self.size));
        let (way, depth) = way_out(sides, b.frame.origin - a.frame.origin, step.into())?;
        let normal = a.frame.unturn(way);
        Some(CachedManifold {
            normal: normal.to_vec2(),
            points: [[(-self.frame.origin).to_vec2(), Vec2::ZERO]; 2],
            radii: [(normal.dot(self.frame.origin) + depth) as f32, 0.0],
            features: [NONE; 2],
            ..CachedManifold::default()
        })
    }

    /// A one-way surface blocks what has come from in front of it, and goes on blocking it however
    /// far that is then pressed in.
    #[inline]
    fn is_let_by(&self, manifold: &Manifold, was_blocked: bool, slop: f32) -> bool {
        let mut facing = manifold.facing;
        for (side, node) in self.nodes.into_iter().enumerate() {
            if node.is_one_way {
                let own = self.store.cold[node.slot() as usize].one_way;
                let way = if side == 0 { own.into() } else { -self.frame.turn(own.into()) };
                facing = Some(min(
                    facing.unwrap_or(1.0),
                    way.unit().unwrap_or(way).dot(manifold.normal),
                ));
            }
        }
        let Some(facing) = facing else { return false };
        let shift = self.frame.origin - self.pair.frame.origin;
        let is_recent = shift.magnitude() <= f64::from(2.0 * self.nodes[1].radius);
        let came_down = if is_recent { min(manifold.normal.dot(shift), 0.0) } else { 0.0 };
        facing < LEAST_BLOCKING
            || !(was_blocked || manifold.separation() - came_down > -f64::from(slop))
    }

    /// Whether the contact is at a corner of an obstacle that another, abutting it, hides.
    #[inline]
    fn is_hidden(&self, manifold: &Manifold, slop: f32) -> bool {
        let a = self.nodes[0];
        // A corner that comes down on the very seam meets only hidden ones, which must then bear it.
        let is_wedged = manifold.separation() < -2.0 * f64::from(slop);
        if a.is_dynamic() || manifold.reference == Reference::A || is_wedged {
            return false;
        }
        let deepest = usize::from(manifold.separation_at(1) < manifold.separation_at(0));
        let corner = a
            .frame
            .to_world(manifold.points[deepest][0] + manifold.normal * manifold.radii[0] - a.center);
        let step = a.frame.turn(manifold.normal) * f64::from(4.0 * slop);
        let probes = [step.perp(), -step.perp()]
            .map(|aside| (corner + aside + step * LEAST_HIDING).to_vec2());
        let point = Shape::circle_unchecked(0.0);
        self.graph.pairs_of(self.pair.nodes[1]).any(|(pair, other)| {
            let node = &self.graph.nodes[other as usize];
            let is_neighbour = other != self.pair.nodes[0]
                && !node.is_dynamic()
                && self.graph.pairs[pair as usize].joint == NONE;
            is_neighbour
                && probes.iter().any(|&probe| {
                    node.swept.overlaps(Aabb::point(probe))
                        && self.is_backed_by(node, corner, slop)
                        && self
                            .store
                            .placed(node.slot())
                            .overlaps(&Placed::shape(&point, Pose::at(probe)))
                })
        })
    }

    /// Whether a neighbour touches a corner, and so bears whatever that would have. A ledge hides
    /// only the corner of another ledge.
    fn is_backed_by(&self, neighbour: &Node, corner: Point, slop: f32) -> bool {
        let (disc, hides_ledges) = (Shape::circle_unchecked(slop), self.nodes[0].is_one_way);
        let solid = self.store.placed(neighbour.slot()).with_one_way_tiles(hides_ledges);
        (hides_ledges || !neighbour.is_one_way)
            && solid.overlaps(&Placed::shape(&disc, Pose::at(corner.to_vec2())))
    }

    #[inline]
    fn mix_surfaces(
        &self,
        manifold: &Manifold,
        old: Option<&CachedManifold>,
        cached: &mut CachedManifold,
    ) {
        // Unless either was edited, only tiles can have another surface than before.
        if let Some(old) =
            old.filter(|_| self.pair.known != Known::Nothing && manifold.materials == [None; 2])
        {
            (cached.friction, cached.bounciness, cached.surface_speed) =
                (old.friction, old.bounciness, old.surface_speed);
            return;
        }
        let store = self.store;
        let [a, b] = [0, 1].map(|side| (self.nodes[side].slot(), manifold.materials[side]));
        cached.friction = scalar::sqrt(store.friction(a.0, a.1) * store.friction(b.0, b.1));
        cached.bounciness = scalar::min(store.bounciness(a.0, a.1), store.bounciness(b.0, b.1));
        cached.surface_speed =
            0.0 - (store.surface_speed(a.0, a.1) + store.surface_speed(b.0, b.1));
    }
}
