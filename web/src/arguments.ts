// Checks the types of a call's arguments, and sends them to wasm as a list of numbers. The ranges
// of numbers are for the library to check.

import { arguments_address } from "../generated/world/raw.js";
import type { Aabb, Id, Ids, Layers, Numbers, Vec2 } from "./geometry.js";
import { heap64 } from "./wasm.js";

export const MAX_U32 = 0xffff_ffff;
const AN_ID = "an id";

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "an array";
  if (ArrayBuffer.isView(value)) return `a ${value.constructor.name}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function refuse(name: string, value: unknown, expected: string): never {
  throw new TypeError(`${name} is ${show(value)}, but must be ${expected}`);
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function checkObject(name: string, value: unknown): void {
  if (!isObject(value)) refuse(name, value, "an object");
}

/** Refuses an option that doesn't exist, which would otherwise be ignored in silence. */
export function checkOptions(name: string, options: object, known: ReadonlySet<string>): void {
  checkObject(name, options);
  for (const key in options) {
    if (!known.has(key)) throw new TypeError(`${name} has no option "${key}"; it has ${[...known].join(", ")}`);
  }
}

export function checkInteger(name: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  return refuse(name, value, `a whole number from ${String(least)} to ${String(most)}`);
}

export function checkArray(name: string, list: readonly unknown[]): void {
  if (!Array.isArray(list)) refuse(name, list, "an array");
}

/** How many items of `width` numbers a list holds. */
export function countOf(name: string, list: ArrayLike<number>, width: number): number {
  if (Array.isArray(list)) {
    for (let i = 0; i < list.length; i++) {
      if (typeof list[i] !== "number") refuse(`${name}[${String(i)}]`, list[i], "a number");
    }
  } else if (!ArrayBuffer.isView(list)) {
    refuse(name, list, "a typed array, or an array of numbers");
  }
  if (list.length % width !== 0) refuse(`${name}.length`, list.length, `a multiple of ${String(width)}`);
  return list.length / width;
}

export function isId(value: unknown): value is Id {
  return Number.isSafeInteger(value) && (value as number) > 0;
}

let spare: Arguments | undefined;

/** Starts a list. A getter of the user's may make a call halfway through, and gets its own. */
export function args(): Arguments {
  const list = spare ?? new Arguments();
  spare = undefined;
  return list;
}

export class Arguments {
  #numbers = new Float64Array(64);
  #count = 0;

  /** Copies the list into wasm, for the call that must follow at once. */
  send(): void {
    const numbers = this.#numbers;
    const count = this.#count;
    const start = arguments_address(count) / 8;
    const heap = heap64();
    for (let i = 0; i < count; i++) heap[start + i] = numbers[i];
    this.#count = 0;
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- it goes back to be used again
    spare = this;
  }

  /** Adds `count` places, and gives the first. */
  #extend(count: number): number {
    const start = this.#count;
    this.#count += count;
    if (this.#count > this.#numbers.length) {
      const larger = new Float64Array(Math.ceil(1.5 * this.#count));
      larger.set(this.#numbers);
      this.#numbers = larger;
    }
    return start;
  }

  put(value: number): this {
    const place = this.#extend(1);
    this.#numbers[place] = value;
    return this;
  }

  flag(value: boolean | undefined): this {
    return this.put(value ? 1 : 0);
  }

  /** Writes whether an optional value follows. */
  given<T>(value: T | undefined | null): value is T {
    const isGiven = value !== undefined && value !== null;
    this.flag(isGiven);
    return isGiven;
  }

  number(name: string, value: number): this {
    return typeof value === "number" ? this.put(value) : refuse(name, value, "a number");
  }

  integer(name: string, value: number, least: number, most: number): this {
    return this.put(checkInteger(name, value, least, most));
  }

  /** A count, which may be `Infinity`. */
  count(name: string, value: number): this {
    return this.integer(name, value > MAX_U32 ? MAX_U32 : value, 0, MAX_U32);
  }

  id(name: string, value: Id): this {
    return isId(value) ? this.put(value) : refuse(name, value, AN_ID);
  }

  layers(name: string, value: Layers): this {
    return this.put(checkInteger(name, value, -(2 ** 31), MAX_U32) >>> 0);
  }

  choice<T extends string>(name: string, value: T, choices: readonly T[]): this {
    const place = choices.indexOf(value);
    return place >= 0 ? this.put(place) : refuse(name, value, `one of ${choices.join(", ")}`);
  }

  vec(name: string, value: Vec2): this {
    if (!isObject(value)) refuse(name, value, "an object with an x and a y");
    const { x, y } = value;
    if (typeof x !== "number") refuse(`${name}.x`, x, "a number");
    if (typeof y !== "number") refuse(`${name}.y`, y, "a number");
    return this.put(x).put(y);
  }

  aabb(area: Aabb): this {
    checkObject("area", area);
    return this.vec("area.min", area.min).vec("area.max", area.max);
  }

  points(points: readonly Vec2[]): this {
    checkArray("points", points);
    this.put(points.length);
    for (const point of points) this.vec("a point", point);
    return this;
  }

  maybeNumber(name: string, value: number | undefined): this {
    return this.given(value) ? this.number(name, value) : this;
  }

  maybeVec(name: string, value: Vec2 | undefined | null): this {
    return this.given(value) ? this.vec(name, value) : this;
  }

  maybeId(name: string, value: Id | undefined | null): this {
    return this.given(value) ? this.id(name, value) : this;
  }

  maybeLayers(name: string, value: Layers | undefined): this {
    return this.given(value) ? this.layers(name, value) : this;
  }

  /** Numbers that have been checked, without their count. */
  append(list: ArrayLike<number>): this {
    const start = this.#extend(list.length);
    this.#numbers.set(list, start);
    return this;
  }

  vecs(name: string, list: Numbers): this {
    return this.put(countOf(name, list, 2)).append(list);
  }

  ids(name: string, list: Ids): this {
    // A narrower array would already have cut its ids down to those of other colliders.
    if (!Array.isArray(list) && !(list instanceof Float64Array)) refuse(name, list, "a Float64Array or an array");
    const start = this.put(countOf(name, list, 1)).#count;
    const numbers = this.append(list).#numbers;
    for (let i = 0; i < list.length; i++) {
      const id = numbers[start + i];
      if (!(id >= 1 && id <= Number.MAX_SAFE_INTEGER && Math.floor(id) === id)) {
        refuse(`${name}[${String(i)}]`, id, AN_ID);
      }
    }
    return this;
  }
}
