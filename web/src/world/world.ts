// `World`: its life, what touches what in it, and its characters and crowds.

import { args, type Arguments, checkInteger, checkOptions, MAX_U32, refuse } from "../arguments.js";
import { PAIR, type Pair } from "../box-index.js";
import type { Aabb, Floats, Id, Ids, Layers, Numbers, Vec2 } from "../geometry.js";
import { results, type Results } from "../results.js";
import { Table } from "../table.js";
import { checkRoom } from "./colliders.js";
import { readHit } from "./hits.js";
import { type Moved, type MoveOptions, type Mover, putMove, putMover, readMoved, RESPONSES } from "./mover.js";
import { about } from "./properties.js";
import { Queries } from "./queries.js";
import { CONTACT, type Contact, DEBUG_LINE, type DebugLine, EVENT, type PairEvent } from "./rows.js";
import { putShape, type Shape } from "./shape.js";

export interface WorldOptions {
  /** The acceleration of bodies. The default is none. */
  gravity?: Vec2;
  /** Whether rigid bodies at rest may sleep. By default they may. */
  sleeping?: boolean;
}

export interface CrowdOptions {
  /** How many times each pair is pushed apart. More leave less overlap, and take longer. The default is 5. */
  rounds?: number;
}

const CROWD_OPTIONS = new Set<keyof CrowdOptions>(["rounds"]);
const OPTIONS = new Set<keyof WorldOptions>(["gravity", "sleeping"]);
const NO_OPTIONS = {};
const EVERYWHERE: Aabb = { min: { x: -Infinity, y: -Infinity }, max: { x: Infinity, y: Infinity } };

function between(first: Layers, second: Layers): Arguments {
  return args().flag(true).layers("first", first).layers("second", second);
}

/**
 * Colliders that can be moved, and asked what touches what. It needs no bounds, no units and no
 * update call: every question sees every earlier edit. Lists come sorted, and the same calls give
 * the same bits on every machine. A call that is refused throws, and changes nothing.
 */
export class World extends Queries {
  constructor(options: WorldOptions = NO_OPTIONS) {
    super();
    checkOptions("a world", options, OPTIONS);
    if (options.gravity) this.setGravity(options.gravity);
    if (options.sleeping !== undefined) this.setSleeping(options.sleeping);
  }

  /** Every two colliders whose shapes overlap, lower id first. */
  pairs(out?: Table<Pair>): Table<Pair> {
    return Table.for(PAIR, out).fill(this.link.write("pairs", args().flag(false)));
  }

  /** The pairs with one collider on a layer of `first` and the other on one of `second`. The lower id is still `a`. */
  pairsBetween(first: Layers, second: Layers, out?: Table<Pair>): Table<Pair> {
    return Table.for(PAIR, out).fill(this.link.write("pairs", between(first, second)));
  }

  /** The contacts of every pair. Sensors and one-way things make none. */
  contacts(out?: Table<Contact>): Table<Contact> {
    return Table.for(CONTACT, out).fill(this.link.write("contacts", args().flag(false)));
  }

  /** The contacts of the pairs that {@link pairsBetween} lists. */
  contactsBetween(first: Layers, second: Layers, out?: Table<Contact>): Table<Contact> {
    return Table.for(CONTACT, out).fill(this.link.write("contacts", between(first, second)));
  }

  /** One collider's contacts. It is `a` in some and `b` in others. */
  contactsOf(id: Id, out?: Table<Contact>): Table<Contact> {
    return Table.for(CONTACT, out).fill(this.link.write("contacts_of", about(id)));
  }

  /** The pairs that began or ended since the last call. */
  events(out?: Table<PairEvent>): Table<PairEvent> {
    return Table.for(EVENT, out).fill(this.link.write("events"));
  }

  /** Sets the most pairs, contacts or tiles that one call may find. It is 5 million at first. */
  setPairLimit(limit: number): void {
    this.link.forWriting().set_pair_limit(checkInteger("limit", limit, 0, MAX_U32));
  }

  /**
   * Moves a shape or a grid by `delta`, sliding along what is in the way. First it is carried by
   * what it stood on, and pushed out of anything that it is inside. Gravity is part of `delta`.
   */
  moveBy(id: Id, delta: Vec2, mover: Mover = NO_OPTIONS, options: MoveOptions = NO_OPTIONS): Moved {
    return this.#move(true, putMove(about(id), delta, mover, options), options);
  }

  /** What {@link moveBy} would do, without doing it. */
  previewMove(id: Id, delta: Vec2, mover: Mover = NO_OPTIONS, options: MoveOptions = NO_OPTIONS): Moved {
    return this.#move(false, putMove(about(id), delta, mover, options), options);
  }

  #move(writes: boolean, list: Arguments, { respond }: MoveOptions): Moved {
    const call = writes ? "move_by" : "preview_move";
    if (!respond) return readMoved(writes ? this.link.write(call, list) : this.link.read(call, list));
    const ask = (from: Results): number => {
      const response = respond(readHit(from));
      const place = RESPONSES.indexOf(response);
      return place >= 0 ? place : refuse("the answer of respond", response, `one of ${RESPONSES.join(", ")}`);
    };
    return readMoved(this.link.asking(call, list, writes, ask, RESPONSES.indexOf("stop")));
  }

  /** Gives a character another shape if there is room, as to stand up, and says whether there was. Its feet stay put. */
  changeShape(id: Id, shape: Shape, mover: Mover = NO_OPTIONS): boolean {
    return this.link.write("change_shape", putMover(putShape(about(id), shape), mover)).flag();
  }

  /** What {@link changeShape} would say, without doing it. */
  hasRoom(id: Id, shape: Shape, mover: Mover = NO_OPTIONS): boolean {
    return this.link.read("has_room", putMover(putShape(about(id), shape), mover)).flag();
  }

  /**
   * Moves each agent by its x and y in `deltas`, pushes them apart, and fills `out` with where each
   * ends. They may overlap a little under pressure. Every other solid that they meet is a wall,
   * which they never enter.
   */
  moveCrowd<T extends Floats>(ids: Ids, deltas: Numbers, out: T, options: CrowdOptions = NO_OPTIONS): T {
    checkRoom(out, ids, 2);
    checkOptions("a crowd", options, CROWD_OPTIONS);
    const list = args().ids("ids", ids).vecs("deltas", deltas);
    if (list.given(options.rounds)) list.count("rounds", options.rounds);
    return this.link.write("move_crowd", list).copyTo(out);
  }

  /** The outlines of the colliders in view, to draw. */
  shapeLines(view: Aabb = EVERYWHERE, out?: Table<DebugLine>): Table<DebugLine> {
    return Table.for(DEBUG_LINE, out).fill(this.link.read("shape_lines", args().aabb(view)));
  }

  /** A full snapshot: the same calls on it give the same ids, events and bits. */
  clone(): World {
    return new World().copyFrom(this);
  }

  /** Becomes a snapshot of another world, in the memory that it has. This is the call for rollback. */
  copyFrom(other: World): this {
    if (!(other instanceof World)) refuse("other", other, "a World");
    if (other !== this) this.link.forWriting().copy_from(other.link.forReading());
    return this;
  }

  /** The whole world as bytes. Loaded on any platform, it goes on as a clone would. */
  save(): Uint8Array<ArrayBuffer> {
    return this.link.forReading().save() as Uint8Array<ArrayBuffer>;
  }

  /** Undoes {@link save}. It throws if the bytes are damaged. */
  static load(bytes: Uint8Array | ArrayBuffer): World {
    const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
    if (!(view instanceof Uint8Array)) refuse("bytes", bytes, "a Uint8Array or an ArrayBuffer");
    const world = new World();
    results(world.link.forWriting().load(view));
    return world;
  }

  /** Sixteen hex digits that stand for its state. Players compare them to learn that they are still in step. */
  checksum(): string {
    const from = this.link.read("checksum");
    return from.numbers().map((half) => half.toString(16).padStart(8, "0")).join("");
  }

  /** Gives its memory back now. Otherwise the garbage collector does. */
  free(): void {
    this.link.free();
  }
}
