// The settings and the result of a character's move.

import { type Arguments, checkOptions, refuse } from "../arguments.js";
import type { Id, Layers, Vec2 } from "../geometry.js";
import type { Results } from "../results.js";
import { type Hit, readHit } from "./hits.js";

/** What a move does about an obstacle. `"cross"` passes through and reports it, and `"ignore"` doesn't report it. */
export type MoveResponse = "slide" | "bounce" | "stop" | "cross" | "ignore";

/** How a character moves. It is only settings, so one can serve any number of colliders. */
export interface Mover {
  /** Tells ground from walls and ceilings: `{ x: 0, y: -1 }` on a canvas. A top-down game leaves it out. */
  up?: Vec2;
  /** The steepest slope that counts as ground. The default is 50. */
  maxSlopeDegrees?: number;
  /** It walks up steps this high. The default is 0. */
  stepHeight?: number;
  /** How far down it is pulled to keep it on the ground. The default suits its speed and size. */
  snap?: number;
  /** It is nudged this far aside to get round a corner that it barely clips. The default is 0. */
  cornerCorrection?: number;
  /** How many seconds a move stands for, to conveyors and rigid bodies. The default is 1/60. */
  timeStep?: number;
  /** With a mass, it weighs on rigid bodies and pushes them. */
  mass?: number;
  /** Lists the sensors that it passes through among its hits. */
  reportSensors?: boolean;
  /** It turns with what it rides. */
  turnWithGround?: boolean;
  /** A turn that meets something pushes it away, as suits a tank, instead of ending. */
  pushOff?: boolean;
  /** The layers that get each response, as in `{ cross: WATER }`. On the rest it slides. */
  responses?: Readonly<Partial<Record<MoveResponse, Layers>>>;
}

/** What may differ from one move to the next. */
export interface MoveOptions {
  /** Also turns by this many radians, until it touches something. */
  turn?: number;
  /** The point of its own frame to turn about. */
  pivot?: Vec2;
  /** Passes through one-way floors. One such move is enough to drop off a ledge. */
  dropThrough?: boolean;
  /** Rides this collider until the next move, whether or not it stands on it. */
  aboard?: Id;
  /**
   * Chooses each response, in place of the mover's layers. It is also asked about things that the
   * move doesn't reach, so act on the hits instead. It can't use the world.
   */
  respond?: (hit: Hit) => MoveResponse;
}

/** How a move ended. */
export interface Moved {
  position: Vec2;
  angle: number;
  /** How much of the turn was made. */
  turned: number;
  grounded: boolean;
  /** What it stands on. */
  ground: Hit | undefined;
  /** The normal of the last wall that it ran into. */
  wall: Vec2 | undefined;
  /** The normal of the last ceiling that it ran into. */
  ceiling: Vec2 | undefined;
  /** Whether it is caught between things, with no way out. */
  squeezed: boolean;
  /** How far it was carried by what it rides. */
  carried: Vec2;
  /** The delta as the hits left it. Divide it by the length of the tick to get the next velocity. */
  deflected: Vec2;
  /** What it met, in order. */
  hits: Hit[];
}

/** @internal */
export const RESPONSES: readonly MoveResponse[] = ["slide", "bounce", "stop", "cross", "ignore"];
const RESPONSE_OPTIONS = new Set(RESPONSES);
const MOVER_OPTIONS = new Set<keyof Mover>([
  "up", "maxSlopeDegrees", "stepHeight", "snap", "cornerCorrection", "timeStep", "mass", "reportSensors",
  "turnWithGround", "pushOff", "responses",
]);
const MOVE_OPTIONS = new Set<keyof MoveOptions>(["turn", "pivot", "dropThrough", "aboard", "respond"]);

/** @internal */
export function putMove(list: Arguments, delta: Vec2, mover: Mover, move: MoveOptions): Arguments {
  checkOptions("a move", move, MOVE_OPTIONS);
  const { respond } = move;
  if (respond !== undefined && typeof respond !== "function") refuse("respond", respond, "a function");
  list.vec("delta", delta).maybeNumber("turn", move.turn).maybeVec("pivot", move.pivot);
  return putMover(list.flag(move.dropThrough).maybeId("aboard", move.aboard).flag(!!respond), mover);
}

/** @internal */
export function putMover(list: Arguments, mover: Mover): Arguments {
  checkOptions("a mover", mover, MOVER_OPTIONS);
  const { responses } = mover;
  list.maybeVec("up", mover.up).maybeNumber("maxSlopeDegrees", mover.maxSlopeDegrees);
  list.maybeNumber("stepHeight", mover.stepHeight).maybeNumber("snap", mover.snap);
  list.maybeNumber("cornerCorrection", mover.cornerCorrection).maybeNumber("timeStep", mover.timeStep).maybeNumber("mass", mover.mass);
  list.flag(mover.reportSensors).flag(mover.turnWithGround).flag(mover.pushOff);
  if (!list.given(responses)) return list;
  checkOptions("responses", responses, RESPONSE_OPTIONS);
  for (const response of RESPONSES) list.maybeLayers(response, responses[response]);
  return list;
}

/** @internal */
export function readMoved(from: Results): Moved {
  return {
    position: from.vec(),
    angle: from.number(),
    turned: from.number(),
    grounded: from.flag(),
    ground: from.maybe(readHit),
    wall: from.maybeVec(),
    ceiling: from.maybeVec(),
    squeezed: from.flag(),
    carried: from.vec(),
    deflected: from.vec(),
    hits: from.list(readHit),
  };
}
