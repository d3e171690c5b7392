// The part of `World` that answers questions about a place, a path or a shape.

import { args, type Arguments, countOf, refuse } from "../arguments.js";
import type { Aabb, Id, Numbers, Vec2 } from "../geometry.js";
import type { Results } from "../results.js";
import { Table } from "../table.js";
import { Bodies } from "./bodies.js";
import type { BulletHit, Filter, FoundTile, Gap, Hit, Nearest, NearestTo, Within } from "./hits.js";
import { BULLET_HIT, filtered, NEAREST_TO, readFoundTile, readGap, readHit, readNearest, WITHIN } from "./hits.js";
import type { Call } from "./link.js";
import { type Pose, putPose, putShape, type Shape } from "./shape.js";

function ray(from: Vec2, delta: Vec2, filter: Filter | undefined): Arguments {
  return filtered(filter).vec("from", from).vec("delta", delta);
}

function placed(shape: Shape, pose: Pose, filter: Filter | undefined): Arguments {
  return putPose(putShape(filtered(filter), shape), pose);
}

function bullets(positions: Numbers, deltas: Numbers, radius: number, filter: Filter | undefined): Arguments {
  if (countOf("deltas", deltas, 2) !== countOf("positions", positions, 2)) {
    refuse("deltas.length", deltas.length, `that of positions, ${String(positions.length)}`);
  }
  return filtered(filter).number("radius", radius).vecs("positions", positions).append(deltas);
}

function accepting(predicate: NonNullable<Filter["predicate"]>): (from: Results) => number {
  return (from) => (predicate(from.number(), from.number()) ? 1 : 0);
}

export abstract class Queries extends Bodies {
  #ask(call: Call, filter: Filter | undefined, list: Arguments): Results {
    const predicate = filter?.predicate;
    return predicate ? this.link.asking(call, list, false, accepting(predicate), 0) : this.link.read(call, list);
  }

  /** The first hit of a ray from `from` to `from + delta`. */
  castRay(from: Vec2, delta: Vec2, filter?: Filter): Hit | undefined {
    return this.#ask("cast_ray", filter, ray(from, delta, filter)).maybe(readHit);
  }

  /** Every hit of a ray, in order. */
  castRayAll(from: Vec2, delta: Vec2, filter?: Filter): Hit[] {
    return this.#ask("cast_ray_all", filter, ray(from, delta, filter)).list(readHit);
  }

  /** Whether a ray hits anything. It stops at the first thing found, which suits lines of sight. */
  castRayAny(from: Vec2, delta: Vec2, filter?: Filter): boolean {
    return this.#ask("cast_ray_any", filter, ray(from, delta, filter)).flag();
  }

  /** The first hit of a shape that moves by `delta`, without turning. */
  castShape(shape: Shape, pose: Pose, delta: Vec2, filter?: Filter): Hit | undefined {
    return this.#ask("cast_shape", filter, placed(shape, pose, filter).vec("delta", delta)).maybe(readHit);
  }

  /** The first hit on each collider in a moving shape's way, in order. */
  castShapeAll(shape: Shape, pose: Pose, delta: Vec2, filter?: Filter): Hit[] {
    return this.#ask("cast_shape_all", filter, placed(shape, pose, filter).vec("delta", delta)).list(readHit);
  }

  /** The first hit that a collider would have if it moved by `delta`. It is not moved. */
  castCollider(id: Id, delta: Vec2, filter?: Filter): Hit | undefined {
    return this.#ask("cast_collider", filter, filtered(filter).id("id", id).vec("delta", delta)).maybe(readHit);
  }

  /** The first hit of each bullet that has one. Each has an x and a y in `positions`, and in `deltas`. */
  castBullets(positions: Numbers, deltas: Numbers, radius = 0, filter?: Filter, out?: Table<BulletHit>): Table<BulletHit> {
    return Table.for(BULLET_HIT, out).fill(this.#ask("cast_bullets", filter, bullets(positions, deltas, radius, filter)));
  }

  /**
   * {@link castBullets}, which also gives each body that is hit an impulse of this size, along the
   * bullet's path. Here a filter's `predicate` can't use the world.
   */
  shoot(positions: Numbers, deltas: Numbers, impulse: number, radius = 0, filter?: Filter, out?: Table<BulletHit>): Table<BulletHit> {
    const table = Table.for(BULLET_HIT, out);
    const list = bullets(positions, deltas, radius, filter).number("impulse", impulse);
    const predicate = filter?.predicate;
    return table.fill(predicate ? this.link.asking("shoot", list, true, accepting(predicate), 0) : this.link.write("shoot", list));
  }

  /** The colliders that contain a point. */
  atPoint(point: Vec2, filter?: Filter): Id[] {
    return this.#ask("at_point", filter, filtered(filter).vec("point", point)).numbers();
  }

  /** The colliders whose shapes overlap an area. */
  inAabb(area: Aabb, filter?: Filter): Id[] {
    return this.#ask("in_aabb", filter, filtered(filter).aabb(area)).numbers();
  }

  /** The colliders that have any part within `radius` of `center`. */
  within(center: Vec2, radius: number, filter?: Filter): Id[] {
    return this.#ask("within", filter, filtered(filter).vec("center", center).number("radius", radius)).numbers();
  }

  /** {@link within} for many centres at once, each an x and a y. It is much faster than a call for each. */
  withinEach(centers: Numbers, radius: number, filter?: Filter, out?: Table<Within>): Table<Within> {
    const list = filtered(filter).vecs("centers", centers).number("radius", radius);
    return Table.for(WITHIN, out).fill(this.#ask("within_each", filter, list));
  }

  /** The colliders that a shape would overlap. */
  overlapping(shape: Shape, pose: Pose, filter?: Filter): Id[] {
    return this.#ask("overlapping", filter, placed(shape, pose, filter)).numbers();
  }

  /** The others that a collider overlaps, among those that it meets. */
  touching(id: Id, filter?: Filter): Id[] {
    return this.#ask("touching", filter, filtered(filter).id("id", id)).numbers();
  }

  /** The nearest collider, if one is within `maxDistance`. */
  nearest(point: Vec2, maxDistance = Infinity, filter?: Filter): Nearest | undefined {
    return this.kNearest(point, 1, maxDistance, filter).at(0);
  }

  /** The `k` nearest colliders, nearest first. A grid counts as one. */
  kNearest(point: Vec2, k: number, maxDistance = Infinity, filter?: Filter): Nearest[] {
    const list = filtered(filter).vec("point", point).count("k", k).number("maxDistance", maxDistance);
    return this.#ask("k_nearest", filter, list).list(readNearest);
  }

  /** {@link kNearest} for many points at once, each an x and a y. */
  kNearestEach(points: Numbers, k: number, maxDistance = Infinity, filter?: Filter, out?: Table<NearestTo>): Table<NearestTo> {
    const list = filtered(filter).vecs("points", points).count("k", k).number("maxDistance", maxDistance);
    return Table.for(NEAREST_TO, out).fill(this.#ask("k_nearest_each", filter, list));
  }

  /** The tiles that overlap an area, in every grid. */
  cellsInAabb(area: Aabb, filter?: Filter): FoundTile[] {
    return this.#ask("cells_in_aabb", filter, filtered(filter).aabb(area)).list(readFoundTile);
  }

  /** The tiles that a shape would overlap. */
  cellsOverlapping(shape: Shape, pose: Pose, filter?: Filter): FoundTile[] {
    return this.#ask("cells_overlapping", filter, placed(shape, pose, filter)).list(readFoundTile);
  }

  /** The tiles that a collider overlaps. */
  cellsTouching(id: Id, filter?: Filter): FoundTile[] {
    return this.#ask("cells_touching", filter, filtered(filter).id("id", id)).list(readFoundTile);
  }

  /** How far apart two colliders are, unless one is an empty grid. */
  distance(a: Id, b: Id): Gap | undefined {
    return this.link.read("distance", args().id("a", a).id("b", b)).maybe(readGap);
  }
}
