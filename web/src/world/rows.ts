// The rows of the tables that a world fills.

import type { Id, Vec2 } from "../geometry.js";
import { Layout } from "../table.js";
import type { Cell } from "./tile.js";

/** Where two solid colliders overlap. A pair that includes a grid or a concave shape may have several. */
export interface Contact {
  /** The lower id. */
  a: Id;
  b: Id;
  /** A unit vector from `a` to `b`. Moving `b` along it by `depth` parts them. */
  normal: Vec2;
  depth: number;
  point: Vec2;
  /** There are two points where edges lie along each other. */
  secondPoint: Vec2 | undefined;
  /** The cell of `a`, if that is a grid. */
  cellA: Cell | undefined;
  cellB: Cell | undefined;
  /** Which convex piece of `a` it is. */
  pieceA: number;
  pieceB: number;
}

/** A change in what touches what. The tags still name a collider that has been removed. */
export interface PairEvent {
  kind: "began" | "ended";
  /** The lower id. */
  a: Id;
  b: Id;
  tagA: number;
  tagB: number;
}

/** A body meeting something in a step. */
export interface Impact {
  /** The lower id. */
  a: Id;
  b: Id;
  tagA: number;
  tagB: number;
  /** How much of the step had passed, from 0 to 1. */
  fraction: number;
  point: Vec2;
  /** A unit vector from `a` to `b`. */
  normal: Vec2;
  /** How fast they were closing, which suits a sound's volume. */
  speed: number;
  /** What `b` took along the normal, which suits breaking things. */
  impulse: number;
  /** The cell of `a`, if that is a grid. */
  cellA: Cell | undefined;
  cellB: Cell | undefined;
}

export interface MovedBody {
  id: Id;
  position: Vec2;
  angle: number;
}

/** A part of a collider's outline. */
export interface DebugLine {
  from: Vec2;
  to: Vec2;
  kind: "moving" | "fixed" | "sensor" | "disabled" | "asleep";
}

/** @internal */
export const CONTACT = new Layout<Contact>({
  a: "number", b: "number", normal: "vec", depth: "number", point: "vec", secondPoint: "vec", cellA: "vec",
  cellB: "vec", pieceA: "number", pieceB: "number",
});
/** @internal */
export const EVENT = new Layout<PairEvent>({
  kind: ["began", "ended"], a: "number", b: "number", tagA: "number", tagB: "number",
});
/** @internal */
export const IMPACT = new Layout<Impact>({
  a: "number", b: "number", tagA: "number", tagB: "number", fraction: "number", point: "vec", normal: "vec",
  speed: "number", impulse: "number", cellA: "vec", cellB: "vec",
});
/** @internal */
export const MOVED_BODY = new Layout<MovedBody>({ id: "number", position: "vec", angle: "number" });
/** @internal */
export const DEBUG_LINE = new Layout<DebugLine>({
  from: "vec", to: "vec", kind: ["moving", "fixed", "sensor", "disabled", "asleep"],
});
