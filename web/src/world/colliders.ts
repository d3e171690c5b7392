// The part of `World` that holds colliders, and gets and sets where and what each is.

import { Property } from "../../generated/world/raw.js";
import { args, countOf, isId, refuse } from "../arguments.js";
import type { Aabb, Floats, Id, Ids, Layers, Numbers, Vec2 } from "../geometry.js";
import { type ColliderOptions, putCollider, putTag } from "./collider.js";
import { about, Properties } from "./properties.js";
import { putShape, readShape, type Shape } from "./shape.js";
import { TileGrid } from "./tile-grid.js";

/** @internal Checks that an array has room for `width` numbers for each id. */
export function checkRoom<T extends Floats>(out: T, ids: Ids, width: number): T {
  if (!(out instanceof Float32Array || out instanceof Float64Array)) refuse("out", out, "a Float32Array or a Float64Array");
  const needed = width * countOf("ids", ids, 1);
  return out.length >= needed ? out : refuse("out.length", out.length, `at least ${String(needed)}`);
}

export abstract class Colliders extends Properties {
  /** Adds a collider, and returns its id. */
  insert(collider: ColliderOptions): Id {
    return this.link.write("insert", putCollider(args(), collider)).number();
  }

  /** Takes a collider out, and says whether it was there. What it was touching gets an ended event. */
  remove(id: Id): boolean {
    return this.link.write("remove", about(id)).flag();
  }

  /** Removes every collider. */
  clear(): void {
    this.link.forWriting().clear();
  }

  /** Whether a collider is still here. Getters and setters throw if it is not. */
  contains(id: Id): boolean {
    return isId(id) && this.link.read("contains", about(id)).flag();
  }

  /** How many colliders there are. */
  get size(): number {
    return this.link.forReading().size();
  }

  /** Every collider's id, in order. */
  ids(): Id[] {
    return this.link.read("ids").numbers();
  }

  /** A grid's tiles, to read or edit. It throws if the collider is a shape. */
  tiles(id: Id): TileGrid {
    this.link.read("tile_count", about(id));
    return new TileGrid(this.link, id);
  }

  /** A copy of a collider's shape, unless it is a grid. */
  shape(id: Id): Shape | undefined {
    return this.getProperty(id, Property.Shape).maybe(readShape);
  }

  setShape(id: Id, shape: Shape): void {
    this.link.write("set_shape", putShape(about(id), shape));
  }

  /** An upright box around a collider. A grid's may be loose after digging. */
  aabb(id: Id): Aabb {
    const from = this.getProperty(id, Property.Aabb);
    return { min: from.vec(), max: from.vec() };
  }

  position(id: Id): Vec2 {
    return this.getProperty(id, Property.Position).vec();
  }

  /** Puts a collider somewhere else, without regard to what is in the way. */
  setPosition(id: Id, position: Vec2): void {
    this.setProperty(Property.Position, about(id).vec("position", position));
  }

  /** Fills `out` with an x and a y for each id, and returns it. */
  positions<T extends Floats>(ids: Ids, out: T): T {
    checkRoom(out, ids, 2);
    return this.link.read("positions", args().ids("ids", ids)).copyTo(out);
  }

  /** Puts each collider at its x and y. If any is refused, none moves. */
  setPositions(ids: Ids, positions: Numbers): void {
    this.link.write("set_positions", args().ids("ids", ids).vecs("positions", positions));
  }

  /** Fills `out` with an angle for each id, and returns it. */
  angles<T extends Floats>(ids: Ids, out: T): T {
    checkRoom(out, ids, 1);
    return this.link.read("angles", args().ids("ids", ids)).copyTo(out);
  }

  tag(id: Id): number {
    return this.getProperty(id, Property.Tag).number();
  }

  setTag(id: Id, tag: number): void {
    this.setProperty(Property.Tag, putTag(about(id), tag));
  }

  layers(id: Id): Layers {
    return this.getProperty(id, Property.Layers).number();
  }

  setLayers(id: Id, layers: Layers): void {
    this.setProperty(Property.Layers, about(id).layers("layers", layers));
  }

  mask(id: Id): Layers {
    return this.getProperty(id, Property.Mask).number();
  }

  setMask(id: Id, mask: Layers): void {
    this.setProperty(Property.Mask, about(id).layers("mask", mask));
  }

  /** The way that a ledge faces, or `null` if the collider is solid from every side. */
  oneWay(id: Id): Vec2 | null {
    return this.getProperty(id, Property.OneWay).maybeVec() ?? null;
  }

  setOneWay(id: Id, facing: Vec2 | null): void {
    this.setProperty(Property.OneWay, about(id).maybeVec("facing", facing));
  }
}
