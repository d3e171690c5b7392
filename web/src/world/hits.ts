// What a query may find, and what it says of each thing found.

import { args, type Arguments, checkArray, checkOptions, refuse } from "../arguments.js";
import type { Id, Ids, Layers, Vec2 } from "../geometry.js";
import type { Results } from "../results.js";
import { Layout } from "../table.js";
import { type Cell, MAX_MATERIAL, readTile, type Tile } from "./tile.js";

/** Which colliders a query may find. By default, all that are enabled. */
export interface Filter {
  /** Finds only colliders on one of these layers. */
  mask?: Layers;
  /** Leaves out a collider, such as the one that is asking, or several. */
  exclude?: Id | Ids;
  ignoreSensors?: boolean;
  ignoreOneWay?: boolean;
  /** Takes tiles of these materials for empty. */
  ignoreMaterials?: readonly number[];
  /** Finds only what this says yes to. It may read the world, but not change it. */
  predicate?: (id: Id, tag: number) => boolean;
}

/** Where a ray or a moving shape meets a collider. */
export interface Hit {
  id: Id;
  tag: number;
  /** How much of the move was made first, from 0 to 1. */
  fraction: number;
  point: Vec2;
  /** A unit vector out of the surface. */
  normal: Vec2;
  /** The cell that was hit, if the collider is a grid. */
  cell: Cell | undefined;
  /** The material of that cell. */
  material: number | undefined;
  /** The cell that did the hitting, if a grid was moving. */
  casterCell: Cell | undefined;
  /** Which convex piece of the shape was hit, such as which link of a chain. */
  piece: number;
  oneWay: boolean;
  /** If so, the fraction is 0 and the normal leads out. */
  startedInside: boolean;
}

export interface BulletHit extends Hit {
  /** The bullet's place among those given. */
  place: number;
}

/** A collider near a point. */
export interface Nearest {
  id: Id;
  tag: number;
  /** The distance to its surface; 0 from inside. */
  distance: number;
  /** Its closest point. */
  point: Vec2;
  /** The closest cell, if it is a grid. */
  cell: Cell | undefined;
}

export interface NearestTo extends Nearest {
  /** The point's place among those given. */
  place: number;
}

/** A collider within reach of a centre. */
export interface Within {
  /** The centre's place among those given. */
  place: number;
  id: Id;
}

export interface FoundTile {
  /** The grid's collider. */
  id: Id;
  cell: Cell;
  tile: Tile;
}

/** How far apart two colliders are. */
export interface Gap {
  /** It is 0 if they overlap. */
  distance: number;
  /** The closest point of each. */
  points: [Vec2, Vec2];
}

const OPTIONS = new Set<keyof Filter>(["mask", "exclude", "ignoreSensors", "ignoreOneWay", "ignoreMaterials", "predicate"]);
const NONE: readonly number[] = [];

/** @internal Starts the arguments of a query. */
export function filtered(filter: Filter | undefined): Arguments {
  const list = args();
  if (!list.given(filter)) return list;
  checkOptions("a filter", filter, OPTIONS);
  const { exclude = NONE, ignoreMaterials = NONE, predicate } = filter;
  if (typeof exclude === "number") list.put(1).id("exclude", exclude);
  else list.ids("exclude", exclude);
  checkArray("ignoreMaterials", ignoreMaterials);
  list.put(ignoreMaterials.length);
  for (let i = 0; i < ignoreMaterials.length; i++) list.integer("material", ignoreMaterials[i], 0, MAX_MATERIAL);
  if (predicate !== undefined && typeof predicate !== "function") refuse("predicate", predicate, "a function");
  return list.flag(filter.ignoreSensors).maybeLayers("mask", filter.mask).flag(filter.ignoreOneWay).flag(!!predicate);
}

/** @internal */
export function readHit(from: Results): Hit {
  return {
    id: from.number(),
    tag: from.number(),
    fraction: from.number(),
    point: from.vec(),
    normal: from.vec(),
    cell: from.maybeVec(),
    material: from.maybeNumber(),
    casterCell: from.maybeVec(),
    piece: from.number(),
    oneWay: from.flag(),
    startedInside: from.flag(),
  };
}

/** @internal */
export const BULLET_HIT = new Layout<BulletHit>({
  place: "number", id: "number", tag: "number", fraction: "number", point: "vec", normal: "vec", cell: "vec",
  material: "number", casterCell: "vec", piece: "number", oneWay: "flag", startedInside: "flag",
});
/** @internal */
export const WITHIN = new Layout<Within>({ place: "number", id: "number" });
/** @internal */
export const NEAREST_TO = new Layout<NearestTo>({
  place: "number", id: "number", tag: "number", distance: "number", point: "vec", cell: "vec",
});

/** @internal */
export function readNearest(from: Results): Nearest {
  return { id: from.number(), tag: from.number(), distance: from.number(), point: from.vec(), cell: from.maybeVec() };
}

/** @internal */
export function readFoundTile(from: Results): FoundTile {
  return { id: from.number(), cell: from.vec(), tile: readTile(from) ?? {} };
}

/** @internal */
export function readGap(from: Results): Gap {
  return { distance: from.number(), points: [from.vec(), from.vec()] };
}
