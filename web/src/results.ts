// Reads what a call to wasm wrote, or throws its error.

import { last_error, results_address } from "../generated/world/raw.js";
import type { Floats, Vec2 } from "./geometry.js";
import { heap64 } from "./wasm.js";

/** The numbers from `at` up to `end` of the heap. They last until the next call. */
export class Results {
  heap: Float64Array = new Float64Array(0);
  at = 0;
  end = 0;

  number(): number {
    return this.heap[this.at++];
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  vec(): Vec2 {
    return { x: this.number(), y: this.number() };
  }

  /** What is missing is written as NaN. */
  #isMissing(width: number): boolean {
    const isMissing = Number.isNaN(this.heap[this.at]);
    if (isMissing) this.at += width;
    return isMissing;
  }

  maybeNumber(): number | undefined {
    return this.#isMissing(1) ? undefined : this.number();
  }

  maybeVec(): Vec2 | undefined {
    return this.#isMissing(2) ? undefined : this.vec();
  }

  maybe<T>(read: (from: Results) => T): T | undefined {
    return this.#isMissing(1) ? undefined : read(this);
  }

  /** A list that starts with its length. */
  counted<T>(read: (from: Results) => T): T[] {
    return Array.from({ length: this.number() }, () => read(this));
  }

  /** A list that runs to the end. */
  list<T>(read: (from: Results) => T): T[] {
    const list: T[] = [];
    while (this.at < this.end) list.push(read(this));
    return list;
  }

  numbers(): number[] {
    return this.list(readNumber);
  }

  /** Copies the rest into an array that is long enough. */
  copyTo<T extends Floats>(out: T): T {
    const { heap, at, end } = this;
    for (let i = at; i < end; i++) out[i - at] = heap[i];
    return out;
  }
}

const readNumber = (from: Results): number => from.number();
export const readVec = (from: Results): Vec2 => from.vec();

const shared = new Results();

export function results(status: number): Results {
  if (status < 0) {
    // The messages name arguments and calls as Rust spells them.
    throw new Error(last_error().replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()));
  }
  shared.at = results_address() / 8;
  shared.end = shared.at + status;
  shared.heap = heap64();
  return shared;
}
