// `BoxIndex`: overlaps, neighbours and rays among an array of boxes.

import { RawIndex } from "../generated/world/raw.js";
import { args, type Arguments, checkInteger, countOf, MAX_U32, refuse } from "./arguments.js";
import type { Aabb, Numbers, Vec2 } from "./geometry.js";
import { results, type Results } from "./results.js";
import { Layout, Table } from "./table.js";
import { heap32 } from "./wasm.js";

/** More would not fit in wasm's memory. */
const MAX_BOXES = 2 ** 24;

/** Two items of an index, or two colliders of a world. */
export interface Pair {
  a: number;
  b: number;
}

/** A box that is near something. */
export interface Neighbor {
  item: number;
  /** The gap to it, which is 0 on touching it. */
  distance: number;
}

/** A box that is near the box `of`. */
export interface NeighborOf extends Neighbor {
  of: number;
}

/** Where a ray meets a box. */
export interface BoxHit {
  item: number;
  /** How far along the ray, from 0 to 1. */
  fraction: number;
  point: Vec2;
  normal: Vec2;
  startedInside: boolean;
}

/** @internal */
export const PAIR = new Layout<Pair>({ a: "number", b: "number" });
const NEIGHBOR_OF = new Layout<NeighborOf>({ of: "number", item: "number", distance: "number" });

function readNeighbor(from: Results): Neighbor {
  return { item: from.number(), distance: from.number() };
}

function readHit(from: Results): BoxHit {
  return { item: from.number(), fraction: from.number(), point: from.vec(), normal: from.vec(), startedInside: from.flag() };
}

/**
 * Finds overlaps, neighbours and ray hits among an array of boxes, with no bounds or cell size to
 * choose. Call {@link rebuild} each frame, and then ask. Item `i` is the box at place `i`, and boxes
 * that only touch overlap.
 */
export class BoxIndex {
  #raw: RawIndex | undefined = RawIndex.create();

  #open(list?: Arguments): RawIndex {
    if (!this.#raw) throw new Error("this index has been freed");
    list?.send();
    return this.#raw;
  }

  /** How many boxes there are. */
  get size(): number {
    return this.#open().size();
  }

  /** Replaces the boxes. Each is `minX, minY, maxX, maxY`, and a point is a box of no size. */
  rebuild(boxes: Numbers): void {
    const count = checkInteger("the count of boxes", countOf("boxes", boxes, 4), 0, MAX_BOXES);
    const start = this.#open().boxes_address(count) / 4;
    heap32().set(boxes, start);
    results(this.#open().rebuild());
  }

  /** Each overlapping pair once, lower item first, in no set order. */
  pairs(out?: Table<Pair>): Table<Pair> {
    return Table.for(PAIR, out).fill(results(this.#open().pairs()));
  }

  /** Each overlap between a box `a` of this index and a box `b` of another. */
  pairsWith(other: BoxIndex, out?: Table<Pair>): Table<Pair> {
    if (!(other instanceof BoxIndex) || other === this) refuse("other", other, "another BoxIndex");
    return Table.for(PAIR, out).fill(results(this.#open().pairs_with(other.#open())));
  }

  /** The items that overlap an area, in no set order. */
  inAabb(area: Aabb): number[] {
    return results(this.#open(args().aabb(area)).in_aabb()).numbers();
  }

  /** The `k` boxes nearest to a point, nearest first. */
  kNearest(point: Vec2, k: number, maxDistance = Infinity): Neighbor[] {
    const list = args().vec("point", point).count("k", k).number("maxDistance", maxDistance);
    return results(this.#open(list).k_nearest()).list(readNeighbor);
  }

  /** Every box's `k` nearest others, box by box and nearest first. */
  kNearestEach(k: number, maxDistance = Infinity, out?: Table<NeighborOf>): Table<NeighborOf> {
    const list = args().count("k", k).number("maxDistance", maxDistance);
    return Table.for(NEIGHBOR_OF, out).fill(results(this.#open(list).k_nearest_each()));
  }

  /** The first box on the way from `from` to `from + delta`. */
  castRay(from: Vec2, delta: Vec2): BoxHit | undefined {
    return results(this.#open(args().vec("from", from).vec("delta", delta)).cast_ray()).maybe(readHit);
  }

  /** Every box on the way, first to last. */
  castRayAll(from: Vec2, delta: Vec2): BoxHit[] {
    return results(this.#open(args().vec("from", from).vec("delta", delta)).cast_ray_all()).list(readHit);
  }

  /** Sets the most pairs or neighbours that one call may find. It is 20 million at first. */
  setPairLimit(limit: number): void {
    this.#open().set_pair_limit(checkInteger("limit", limit, 0, MAX_U32));
  }

  /** Gives its memory back now. Otherwise the garbage collector does. */
  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }
}
