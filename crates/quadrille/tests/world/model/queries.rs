//! Checks every query, under every kind of filter.

use quadrille::{Aabb, Bullet, Filter, Hit, Id, Nearest, Pose, Query, Shape, Vec2};

use super::dice::{Dice, in_range, is_valid};
use super::item::{Blow, Item, Solid};
use super::{Question, Run, odd_one_out};
use crate::support::list;

/// A query, and the items that its filter lets through.
struct Trial<'a> {
    query: Query<'a>,
    seen: Vec<(Id, &'a Item)>,
    /// The part of the filter that applies within a grid.
    sight: Filter<'static>,
}

impl Run<'_> {
    pub(super) fn check_query(&mut self) {
        let (asker, excluded) = (self.pick(), self.pick().filter(|_| self.dice.one_in(2)));
        let mut listed = Vec::from_iter((0..self.dice.below(4)).filter_map(|_| self.pick()));
        listed.extend(self.plain.removed.first());
        let dice = &mut self.dice;
        let ignored = dice.ignored();
        let (mask, solid, no_ledges) = (dice.mask(), dice.one_in(2), dice.one_in(6));
        let divisor = dice.pick(&[u64::MAX, 3]);
        let predicate = |_, tag: u64| tag % divisor != 1;
        let narrowed = |filter: Filter<'static>| match no_ledges {
            true => filter.ignore_materials(ignored).ignore_one_way(),
            false => filter.ignore_materials(ignored),
        };
        let filter = narrowed(if solid { Filter::SOLID } else { Filter::ALL }).mask(mask);
        let filter = excluded.into_iter().fold(filter, Filter::exclude);
        let filter = filter.exclude_all(&listed).predicate(&predicate);
        let seen = self.plain.items.iter().map(|(&id, item)| (id, item)).filter(|&(id, item)| {
            let hidden = (solid && item.sensor) || (no_ledges && item.one_way.is_some());
            let wanted = item.layers & mask != 0 && predicate(id, item.tag);
            item.enabled && wanted && !hidden && excluded != Some(id) && !listed.contains(&id)
        });
        let (query, sight) = (self.world.query(filter), narrowed(Filter::ALL));
        let trial = Trial { query, seen: seen.collect(), sight };
        let found = match (dice.below(9), asker) {
            (0, _) => trial.point_and_area(dice),
            (1 | 2, _) => trial.ray(dice),
            (3 | 4, _) => trial.shape(dice),
            (5 | 6, Some(id)) => trial.collider(id, &self.plain.items[&id], dice),
            (7, _) => trial.bullets(dice),
            _ => trial.nearest(dice),
        };
        self.found += found.min(1);
    }
}

/// Each check returns how many things were found.
impl Trial<'_> {
    fn point_and_area(&self, dice: &mut Dice<'_>) -> usize {
        let point = dice.point();
        let area = Aabb::new(point, point + dice.offset(6.0).abs());
        let _question = Question(area);
        let at_point = |query: Query<'_>| list(|out| query.at_point(point, out));
        let in_area = |query: Query<'_>| list(|out| query.in_aabb(area, out));
        self.same_ids(at_point(self.query), |_, item| match item.shape() {
            Some(shape) => in_range(point) && shape.contains_point(item.pose, point),
            None => !item.alone(self.sight, at_point).is_empty(),
        }) + self.same_ids(in_area(self.query), |_, item| match item.shape() {
            Some(shape) => shape.overlaps_aabb(item.pose, area),
            None => !item.alone(self.sight, in_area).is_empty(),
        })
    }

    fn ray(&self, dice: &mut Dice<'_>) -> usize {
        let (from, delta) = (dice.point(), dice.offset(dice.stage.side));
        let _question = Question((from, delta));
        let expected = self.hits(|_, item| item.ray_blows(from, delta, self.sight));
        assert!(expected.is_empty() || in_range(from));
        assert_eq!(self.query.cast_ray_any(from, delta), !expected.is_empty());
        assert_eq!(self.query.cast_ray(from, delta).map(plain), expected.first().copied());
        self.same_hits(list(|out| self.query.cast_ray_all(from, delta, out)), &expected)
    }

    fn shape(&self, dice: &mut Dice<'_>) -> usize {
        let (shape, at, delta) = (dice.shape(), dice.pose(), dice.offset(dice.stage.side));
        let _question = Question((&shape, at, delta));
        let probe = is_valid(at).then(|| Item::new(Solid::Shape(shape.clone()), at));
        let expected = self.hits(|_, item| probe.as_ref()?.cast(delta, item, self.sight));
        let first = Vec::from_iter(self.query.cast_shape(&shape, at, delta));
        self.same_hits(first, &expected[..expected.len().min(1)]);
        self.same_hits(list(|out| self.query.cast_shape_all(&shape, at, delta, out)), &expected)
            + self.same_ids(list(|out| self.query.overlapping(&shape, at, out)), |_, item| {
                probe.as_ref().is_some_and(|probe| probe.overlaps(item, self.sight))
            })
    }

    fn bullets(&self, dice: &mut Dice<'_>) -> usize {
        let bullets = [(); 3].map(|()| dice.bullet());
        let _question = Question(bullets);
        let first_hit = |&Bullet { position, delta, radius }: &Bullet| {
            let shape = Shape::circle(radius).ok().filter(|_| in_range(position))?;
            let probe = Item::new(Solid::Shape(shape), Pose::at(position));
            let hits = match radius == 0.0 {
                true => self.hits(|_, item| item.ray_blows(position, delta, self.sight)),
                false => self.hits(|_, item| probe.cast(delta, item, self.sight)),
            };
            hits.first().copied()
        };
        let expected = (0..).zip(&bullets).filter_map(|(at, it)| Some((at, first_hit(it)?)));
        let found = list(|out| self.query.cast_bullets(&bullets, out));
        let found = Vec::from_iter(found.into_iter().map(|(at, hit)| (at, plain(hit))));
        assert_eq!(found, Vec::from_iter(expected));
        found.len()
    }

    fn collider(&self, own: Id, asker: &Item, dice: &mut Dice<'_>) -> usize {
        let delta = dice.offset(dice.stage.side);
        let _question = Question((asker, delta));
        let meets = |id, item: &Item| id != own && asker.meets(item);
        let expected =
            self.hits(|id, item| meets(id, item).then(|| asker.cast(delta, item, self.sight))?);
        let first = Vec::from_iter(self.query.cast_collider(own, delta));
        self.same_hits(first, &expected[..expected.len().min(1)]);
        expected.len()
            + self.same_ids(list(|out| self.query.touching(own, out)), |id, item| {
                meets(id, item) && asker.overlaps(item, self.sight)
            })
    }

    fn nearest(&self, dice: &mut Dice<'_>) -> usize {
        let (from, k) = (dice.point(), dice.pick(&[0, 1, 3, 20, usize::MAX]));
        let reach = if dice.one_in(4) { f32::INFINITY } else { dice.length(9.0) };
        let _question = Question((from, k, reach));
        let gaps =
            self.seen.iter().filter_map(|&(id, item)| Some((item.gap(from, self.sight)?, id)));
        let mut expected: Vec<_> = gaps.filter(|&((distance, _), _)| distance <= reach).collect();
        assert!(expected.is_empty() || in_range(from));
        let within = list(|out| self.query.within(from, reach, out));
        self.same_ids(within.clone(), |id, _| expected.iter().any(|near| near.1 == id));

        expected.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0));
        let plain =
            |found: Nearest| -> ((f32, Vec2), Id) { ((found.distance, found.point), found.id) };
        let nearest = self.query.nearest(from, reach);
        assert_eq!(nearest.map(plain), expected.first().copied());
        assert_eq!(self.query.trace_nearest(from, reach, &mut Vec::new()), nearest);
        expected.truncate(k);
        let found = list(|out| self.query.k_nearest(from, k, reach, out));
        assert_eq!(Vec::from_iter(found.into_iter().map(plain)), expected);
        self.in_bulk(&[from, dice.point(), from, dice.point()], k, reach);
        within.len()
    }

    /// Holds queries in bulk equal to single ones.
    fn in_bulk(&self, points: &[Vec2], k: usize, reach: f32) {
        let (mut within, mut nearest) = (Vec::new(), Vec::new());
        for (at, &point) in points.iter().enumerate() {
            within.extend(
                list(|out| self.query.within(point, reach, out)).into_iter().map(|id| (at, id)),
            );
            nearest.extend(
                list(|out| self.query.k_nearest(point, k, reach, out))
                    .into_iter()
                    .map(|it| (at, it)),
            );
        }
        assert_eq!(list(|out| self.query.within_each(points, reach, out).unwrap()), within);
        assert_eq!(list(|out| self.query.k_nearest_each(points, k, reach, out).unwrap()), nearest);
    }

    #[track_caller]
    fn same_ids(&self, found: Vec<Id>, test: impl Fn(Id, &Item) -> bool) -> usize {
        let expected = self.seen.iter().filter(|&&(id, item)| test(id, item));
        let expected = Vec::from_iter(expected.map(|&(id, _)| id));
        assert_eq!(
            found,
            expected,
            "{:?}",
            odd_one_out(&found, &expected).map(|&id| self.item(id))
        );
        found.len()
    }

    #[track_caller]
    fn same_hits(&self, found: Vec<Hit>, expected: &[PlainHit]) -> usize {
        let found = Vec::from_iter(found.into_iter().map(plain));
        let odd = || odd_one_out(&found, expected).map(|hit| (hit, self.item(hit.1)));
        assert_eq!(found, expected, "{:?}", odd());
        found.len()
    }

    fn item(&self, id: Id) -> Option<&Item> {
        self.seen.iter().find(|seen| seen.0 == id).map(|seen| seen.1)
    }

    /// The blows that `cast` gives for each item, in the order of hits.
    fn hits<B: IntoIterator<Item = Blow>>(&self, cast: impl Fn(Id, &Item) -> B) -> Vec<PlainHit> {
        let each = |&(id, item): &(Id, &Item)| {
            let tag = item.tag;
            cast(id, item).into_iter().map(move |blow| (blow, id, tag))
        };
        let mut hits: Vec<_> = self.seen.iter().flat_map(each).collect();
        let rank = |(blow, ..): &PlainHit| (blow.from_outside, blow.fraction);
        hits.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap());
        hits
    }
}

/// A blow, with the id and tag of what it struck.
type PlainHit = (Blow, Id, u64);

fn plain(hit: Hit) -> PlainHit {
    (hit.into(), hit.id, hit.tag)
}
