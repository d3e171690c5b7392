//! Saves the solver's graph, all of which is in the cache.
//!
//! Nodes and pairs keep their numbers, and each node the order of its pairs, since those decide the
//! order of the solver's rows. What a node copies from its collider is read from that again.

use alloc::vec::Vec;

use super::RigidBodies;
use super::cache::{CachedManifold, Known, Pair};
use super::graph::{GROUND, Graph};
use super::node::{NONE, Node};
use crate::colliders::{Colliders, Id};
use crate::dynamics::joints::Joints;
use crate::error::Result;
use crate::math::{Aabb, Frame, MAX_COORDINATE, Point, Vec2};
use crate::saving::{Loader, Reader, Saver, Writer, is_bounded, is_direction};

const KNOWN: [Known; 4] = [Known::Nothing, Known::Apart, Known::Near, Known::Deep];

impl RigidBodies {
    pub(crate) fn save(&self, colliders: &Colliders, out: &mut Saver) {
        let Self {
            joints,
            graph,
            never_sleeps,
            last_h,
            must_search_all,
            search: _,
            collide: _,
            solve: _,
            islands: _,
        } = self;
        out.state.put(never_sleeps);
        joints.save(out);
        out.cache.put((last_h, must_search_all));
        graph.save(colliders, &mut out.cache);
    }

    pub(crate) fn load(colliders: &Colliders, input: &mut Loader<'_>) -> Result<Self> {
        let (never_sleeps, joints) = (input.state.take()?, Joints::load(input)?);
        let mut all = Self { joints, never_sleeps, ..Self::default() };
        input.begin("contact between rigid bodies");
        if let Some(cache) = &mut input.cache {
            all.last_h = cache.take_if(|h: &f32| h.is_sign_positive() && *h <= MAX_COORDINATE)?;
            all.must_search_all = cache.take()?;
            all.graph = Graph::load(colliders, &all.joints, cache)?;
        }
        Ok(all)
    }
}

impl Graph {
    fn save(&self, colliders: &Colliders, out: &mut Writer) {
        let Self {
            nodes,
            vacant_nodes,
            pairs,
            vacant_pairs,
            manifolds,
            awake,
            active,
            items,
            node_of: _,
            links: _,
            outlines: _,
            runs: _,
            garbage: _,
            index: _,
            activated: _,
            stack: _,
            spare: _,
        } = self;
        out.put(pairs.len());
        let mut previous = CachedManifold::default();
        for (number, pair) in (0..).zip(pairs) {
            let Pair { nodes, frame, reach, known, count, first: _, room: _, joint: _ } = *pair;
            out.put((nodes[0] != NONE).then(|| (known as u8, active.has(number), reach, count)));
            if nodes[0] != NONE {
                save_frame(frame, Point::X, out);
                for manifold in &manifolds[pair.manifolds()] {
                    manifold.save(&core::mem::replace(&mut previous, *manifold), out);
                }
            }
        }
        out.put((vacant_pairs, nodes.len()));
        let mut links = Vec::new();
        for (number, node) in (0..).zip(nodes) {
            out.put(node.id.map(|id| (id.slot, id.generation, awake.has(number))));
            if let Some(id) = node.id {
                node.save(&Node::fresh(colliders, id), out);
            }
            let side = |pair: u32| u32::from(pairs[pair as usize].nodes[1] == number);
            links.clear();
            links.extend(self.pairs_of(number).map(|(pair, _)| 2 * pair + side(pair)));
            out.put(&links);
        }
        out.put((vacant_nodes, items));
    }

    fn load(colliders: &Colliders, joints: &Joints, input: &mut Reader<'_>) -> Result<Self> {
        let mut graph = Self::default();
        let is_used = graph.load_pairs(input)?;
        let is_pair = |pair: u32| is_used.get(pair as usize) == Some(&true);
        graph.links.resize(2 * graph.pairs.len(), [NONE; 3]);
        graph.node_of.resize(colliders.hot.len(), NONE);
        for number in 0..input.take_length()? {
            let mut node = graph.load_node(number, colliders, input)?;
            let links = input.take_if(|links: &Vec<u32>| {
                links
                    .iter()
                    .all(|link| is_pair(link / 2) && (node.id.is_some() || number == GROUND))
            })?;
            for &link in links.iter().rev() {
                let end = &mut graph.pairs[link as usize / 2].nodes[link as usize % 2];
                input.require(core::mem::replace(end, number) == NONE)?;
                let next = core::mem::replace(&mut node.first_link, link);
                graph.links[link as usize][1] = next;
                if let Some(next) = graph.links.get_mut(next as usize) {
                    next[0] = link;
                }
            }
            graph.nodes.push(node);
            graph.load_outline(colliders, number);
        }
        for (link, [.., other]) in graph.links.iter_mut().enumerate() {
            *other = graph.pairs[link / 2].nodes[1 - link % 2];
        }
        let nodes = &graph.nodes;
        graph.vacant_nodes =
            input.take_places(nodes.len(), |at| at != 0 && nodes[at].id.is_none())?;
        let can_index = |Node { is_simulated, fat, .. }: &Node| {
            *is_simulated && fat.min.abs().max(fat.max.abs()).max_element() <= 9.0 * MAX_COORDINATE
        };
        for number in input.take_places(nodes.len(), |at| can_index(&nodes[at]))? {
            graph.set_box(number, Some(graph.nodes[number as usize].fat));
        }

        for (joint, pair) in joints.pairs() {
            input.require(is_pair(pair) && graph.pairs[pair as usize].joint == NONE)?;
            graph.pairs[pair as usize].joint = joint;
        }
        let is_valid = |pair: &Pair| {
            let [Some(a), Some(b)] = pair.nodes.map(|at| graph.nodes.get(at as usize)) else {
                return false;
            };
            let can_collide = a.id.and(b.id).is_some() && (a.is_dynamic() || b.is_dynamic());
            a.id != b.id && if pair.joint == NONE { can_collide } else { pair.count == 0 }
        };
        input.require(
            graph.pairs.iter().zip(is_used).all(|(pair, is_used)| !is_used || is_valid(pair)),
        )?;
        Ok(graph)
    }

    /// Leaves them without nodes, and says which places are in use.
    fn load_pairs(&mut self, input: &mut Reader<'_>) -> Result<Vec<bool>> {
        let (mut is_used, mut fresh, mut previous) =
            (Vec::new(), Vec::new(), CachedManifold::default());
        for number in 0..input.take_length()? {
            let stored: Option<(u8, bool, f32, u32)> = input.take()?;
            is_used.push(stored.is_some());
            self.pairs.push(Pair::new([NONE; 2], Frame::IDENTITY));
            let Some((known, is_active, reach, count)) = stored else { continue };
            let known = *KNOWN.get(usize::from(known)).ok_or_else(|| input.damage())?;
            let frame = load_frame(Point::X, input)?;
            self.pairs[number as usize] = Pair { reach, known, ..Pair::new([NONE; 2], frame) };
            fresh.clear();
            for _ in 0..count {
                previous = CachedManifold::load(&previous, input)?;
                fresh.push(previous);
            }
            self.store_manifolds(number, &fresh);
            if is_active {
                self.active.insert(number);
            }
        }
        self.vacant_pairs = input.take_places(is_used.len(), |at| !is_used[at])?;
        Ok(is_used)
    }

    fn load_node(
        &mut self,
        number: u32,
        colliders: &Colliders,
        input: &mut Reader<'_>,
    ) -> Result<Node> {
        let Some((slot, generation, is_awake)) = input.take()? else { return Ok(Node::VACANT) };
        let (id, has_changed) = (Id { slot, generation }, colliders.changes().has(slot));
        let is_new = self.node_of.get(slot as usize) == Some(&NONE);
        input
            .require(number != GROUND && is_new && (has_changed || colliders.find(id).is_some()))?;
        self.node_of[slot as usize] = number;
        if is_awake {
            self.awake.insert(number);
        }
        let is_reshaped = colliders.find(id).is_none() || colliders.changes().is_reshaped(slot);
        Node::fresh(colliders, id).load(is_reshaped, input)
    }
}

impl Node {
    /// As its collider is now, if that is still there.
    fn fresh(colliders: &Colliders, id: Id) -> Self {
        let mut node = Self { id: Some(id), ..Self::VACANT };
        if colliders.find(id).is_some() {
            node.load_shape(colliders);
            node.load_pose(colliders);
            node.load_velocity(colliders);
        }
        node
    }

    fn save(&self, fresh: &Self, out: &mut Writer) {
        let Self {
            frame,
            velocity,
            spin,
            travel,
            turn,
            swept,
            fat,
            rest_time,
            needs_search,
            is_simulated,
            size,
            // These follow from the collider, and are read again before use if that has changed.
            lever: _,
            inverse_mass: _,
            inverse_inertia: _,
            radius: _,
            thickness: _,
            is_round: _,
            is_one_way: _,
            thrust: _,
            gravity_scale: _,
            damping: _,
            bounds: _,
            center: _,
            core: _,
            // The graph saves these.
            id: _,
            item: _,
            first_link: _,
        } = *self;
        save_frame(frame, fresh.frame.axis, out);
        out.put_unless((velocity, spin), (fresh.velocity, fresh.spin));
        out.put_unless((travel, turn), Default::default());
        out.put_unless((is_simulated, size), (fresh.is_simulated, fresh.size));
        out.put((swept, fat, rest_time, needs_search));
    }

    /// Only a node that the next step will measure again may be of another kind than its collider.
    fn load(mut self, is_reshaped: bool, input: &mut Reader<'_>) -> Result<Self> {
        self.frame = load_frame(self.frame.axis, input)?;
        (self.velocity, self.spin) = input.take_or((self.velocity, self.spin))?;
        (self.travel, self.turn) = input.take_or(Default::default())?;
        if let Some(kind) = input.take_if(|kind: &Option<_>| kind.is_none() || is_reshaped)? {
            (self.is_simulated, self.size) = kind;
        }
        (self.swept, self.fat, self.rest_time, self.needs_search) = input.take()?;
        let is_box = |it: Aabb| it.is_ordered() && is_bounded([it.min, it.max]);
        let is_valid = is_bounded([self.velocity, self.travel, Vec2::new(self.spin, self.turn)])
            && (self.is_simulated || !self.is_dynamic())
            && self.size >= 0.0
            && is_box(self.swept)
            && is_box(self.fat);
        input.require(is_valid).map(|()| self)
    }
}

impl CachedManifold {
    /// Most have the surfaces of the one before.
    fn save(&self, previous: &Self, out: &mut Writer) {
        let Self {
            normal,
            points,
            features,
            impulses,
            total,
            has_two_points,
            turns_with_second,
            radii,
            friction,
            bounciness,
            surface_speed,
        } = *self;
        out.put((normal, features, has_two_points, turns_with_second, points[0][0]));
        out.put_unless(points[0][1], Vec2::ZERO);
        out.put_unless(points[1], points[0]);
        out.put_unless((impulses, total), Default::default());
        out.put_unless(radii, previous.radii);
        out.put_unless([friction, bounciness, surface_speed], previous.surface());
    }

    fn surface(&self) -> [f32; 3] {
        [self.friction, self.bounciness, self.surface_speed]
    }

    fn load(previous: &Self, input: &mut Reader<'_>) -> Result<Self> {
        let (normal, features, has_two_points, turns_with_second, on_first) = input.take()?;
        let first = [on_first, input.take_or(Vec2::ZERO)?];
        let points = [first, input.take_or(first)?];
        let (impulses, total): ([f32; 3], f32) = input.take_or(Default::default())?;
        let radii = input.take_or(previous.radii)?;
        let [friction, bounciness, surface_speed] = input.take_or(previous.surface())?;
        input.require(
            is_direction(normal)
                && impulses.iter().chain([&total]).all(|impulse| impulse.is_finite())
                && is_bounded([Vec2::new(friction, surface_speed)])
                && friction >= 0.0
                && (0.0..=1.0).contains(&bounciness),
        )?;
        Ok(Self {
            normal,
            points,
            features,
            impulses,
            total,
            has_two_points,
            turns_with_second,
            radii,
            friction,
            bounciness,
            surface_speed,
        })
    }
}

fn save_frame(Frame { origin, axis }: Frame, usual_axis: Point, out: &mut Writer) {
    out.put([origin.x, origin.y]);
    out.put_unless([axis.x, axis.y], [usual_axis.x, usual_axis.y]);
}

fn load_frame(usual_axis: Point, input: &mut Reader<'_>) -> Result<Frame> {
    let numbers = [input.take()?, input.take_or([usual_axis.x, usual_axis.y])?];
    let [origin, axis] = numbers.map(|[x, y]| Point::new(x, y));
    let is_valid = is_bounded([origin.to_vec2()]) && is_direction(axis.to_vec2());
    input.require(is_valid).map(|()| Frame { origin, axis })
}
