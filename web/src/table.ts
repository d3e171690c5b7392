// The results of a bulk call, as columns of numbers.

import { refuse } from "./arguments.js";
import type { Results } from "./results.js";

/** @internal A list of names stands for a number that picks one. */
type Field = "number" | "flag" | "vec" | readonly string[];

/** @internal The fields of a row, in the order that wasm writes them. */
export class Layout<Row> {
  readonly fields: { name: keyof Row; kind: Field; width: number }[];
  readonly width: number;

  constructor(fields: Record<keyof Row, Field>) {
    this.fields = Object.entries<Field>(fields).map(([name, kind]) => ({
      name: name as keyof Row,
      kind,
      width: kind === "vec" ? 2 : 1,
    }));
    this.width = this.fields.reduce((sum, field) => sum + field.width, 0);
  }
}

/**
 * The results of a bulk call. Loop over it to get objects. Or, to make no garbage, read its
 * {@link columns}, and pass it to the same call in the next frame to be filled again.
 */
export class Table<Row> implements Iterable<Row> {
  /**
   * An array for each field of a row, which may be longer than the table. A vector takes two
   * places, a boolean is 0 or 1, a name is its place in its type, and what is missing is NaN.
   * Filling the table again may replace these arrays.
   */
  readonly columns: Readonly<Record<keyof Row, Float64Array>>;
  readonly #layout: Layout<Row>;
  #length = 0;
  #capacity = 0;

  /** @internal */
  constructor(layout: Layout<Row>) {
    this.#layout = layout;
    const columns = layout.fields.map(({ name }) => [name, new Float64Array(0)]);
    this.columns = Object.fromEntries(columns) as typeof this.columns;
  }

  /** @internal The table to fill. It is checked before the call, which may change the world. */
  static for<Row>(layout: Layout<Row>, out: Table<Row> | undefined): Table<Row> {
    if (out === undefined) return new Table(layout);
    return out instanceof Table && out.#layout === layout ? out : refuse("out", out, "an earlier result of this call");
  }

  /** @internal */
  fill(from: Results): this {
    const { fields, width: stride } = this.#layout;
    const { heap, end } = from;
    const columns: Record<keyof Row, Float64Array> = this.columns;
    this.#length = (end - from.at) / stride;
    if (this.#length > this.#capacity) {
      // A table that is used once needs no room to spare.
      this.#capacity = this.#capacity === 0 ? this.#length : Math.ceil(1.5 * this.#length);
      for (const { name, width } of fields) columns[name] = new Float64Array(width * this.#capacity);
    }
    for (let field = 0, first = from.at; field < fields.length; field++) {
      const { name, width } = fields[field];
      const column = columns[name];
      for (let part = 0; part < width; part++) {
        for (let at = first++, to = part; at < end; at += stride, to += width) column[to] = heap[at];
      }
    }
    return this;
  }

  /** How many rows there are. */
  get length(): number {
    return this.#length;
  }

  /** One row, as a new object. As for an array, a negative index counts from the end. */
  at(index: number): Row | undefined {
    const place = index < 0 ? index + this.#length : index;
    return Number.isInteger(place) && place >= 0 && place < this.#length ? this.#row(place) : undefined;
  }

  *[Symbol.iterator](): Iterator<Row> {
    for (let place = 0; place < this.#length; place++) yield this.#row(place);
  }

  #row(place: number): Row {
    const row: Partial<Record<keyof Row, unknown>> = {};
    for (const { name, kind, width } of this.#layout.fields) {
      const column = this.columns[name];
      const value = column[width * place];
      if (Number.isNaN(value)) row[name] = undefined;
      else if (kind === "number") row[name] = value;
      else if (kind === "flag") row[name] = value !== 0;
      else if (kind === "vec") row[name] = { x: value, y: column[2 * place + 1] };
      else row[name] = kind[value];
    }
    return row as Row;
  }
}
