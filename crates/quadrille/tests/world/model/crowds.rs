//! Moves a crowd, which must be refused just when its list is bad, and must stay out of walls.

use quadrille::{CrowdOptions, Filter, Id, Shape};

use super::dice::in_range;
use super::item::Item;
use super::{Question, Run};

/// So many agents are held against every wall.
const MOST_WATCHED: usize = 6;

impl Run<'_> {
    pub(super) fn check_crowd(&mut self) {
        let dice = &mut self.dice;
        let (members, rounds) = (dice.bits(), dice.pick(&[0, 1, 2, 3, 5, 5, 5, 9, 257]));
        let is_member = |id: &&Id| members.rotate_right((id.to_bits() >> 32) as u32) & 3 != 0;
        let mut ids: Vec<Id> = self.plain.items.keys().filter(is_member).copied().collect();
        // One in a while is stale, or comes twice.
        let extra = [self.plain.removed.first().copied(), ids.last().copied()];
        let extra = extra.get(dice.below(16)).copied().flatten();
        ids.extend(extra);
        let ways = [dice.offset(0.3), dice.offset(0.3), dice.offset(6.0)];
        let deltas: Vec<_> = ways.into_iter().cycle().take(ids.len()).collect();
        let is_sound = extra.is_none() && rounds <= 256 && deltas.iter().copied().all(in_range);
        let (agents, others): (Vec<_>, Vec<_>) =
            self.plain.items.clone().into_iter().partition(|(id, _)| ids.contains(id));

        let moved = self.same_on_a_twin(|world| {
            let (mut positions, options) = (Vec::new(), CrowdOptions::new().rounds(rounds));
            match options == CrowdOptions::new() {
                true => world.move_crowd(&ids, &deltas, &mut positions)?,
                false => world.move_crowd_with(&ids, &deltas, &options, &mut positions)?,
            }
            assert!(
                ids.iter().map(|&id| world.position(id).unwrap()).eq(positions.iter().copied())
            );
            assert!(others.iter().all(|(id, item)| world.pose(*id) == Some(item.pose)));
            Ok(positions)
        });
        assert_eq!(moved.is_ok(), is_sound, "{moved:?}");
        self.plain.agents.extend(ids.iter().filter(|_| is_sound));

        let is_watched = |it: &Item| it.is_solid() && it.shape().is_some_and(Shape::is_convex);
        for (id, before) in agents.iter().filter(|it| is_watched(&it.1)).take(MOST_WATCHED) {
            let walls =
                others.iter().map(|it| &it.1).filter(|it| it.is_solid() && it.meets(before));
            assert_kept_out(before, &self.plain.items[id], &Vec::from_iter(walls));
        }
    }
}

/// An agent that was clear of all its walls is in none now.
fn assert_kept_out(before: &Item, after: &Item, walls: &[&Item]) {
    let is_near = |agent: &Item, wall: &Item| agent.rough_aabb().overlaps(wall.rough_aabb());
    if walls.iter().any(|wall| is_near(before, wall) && before.overlaps(wall, Filter::ALL)) {
        return;
    }
    // A material may let it through.
    for wall in walls.iter().filter(|it| is_near(after, it) && !it.settings.has_materials()) {
        let _question = Question((before, after.pose, wall));
        let size =
            |it: &Item| it.pose.position.length() + it.shape().map_or(0.0, Shape::bounding_radius);
        let rounding = 64.0 * f32::EPSILON * (size(before) + size(after) + size(wall)) + 1e-18;
        assert!(after.contacts(wall).iter().all(|&(_, depth, ..)| depth <= rounding));
    }
}
