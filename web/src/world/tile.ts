// Tiles, and areas of them, as plain data.

import { type Arguments, checkArray, checkInteger, checkObject, checkOptions, countOf, MAX_U32, refuse } from "../arguments.js";
import type { Vec2 } from "../geometry.js";
import { readVec, type Results } from "../results.js";

/** A column `x` and a row `y`. Cell (0, 0) has its lowest corner at its collider's position. */
export type Cell = Vec2;

/** A rectangle of cells, from its lowest. */
export interface CellArea extends Cell {
  width: number;
  height: number;
}

/** A side of a cell. If y points down, as on a canvas, the top is `"minY"`. */
export type Side = "minX" | "maxX" | "minY" | "maxY";

/** What a cell holds: `{}` fills it. An empty cell holds `null` instead. */
export interface Tile {
  /** A number from 0 to 65,535, whose meaning is yours. */
  material?: number;
  /** Makes a ledge, which stops only what comes at this side from outside. */
  oneWay?: Side;
  /** Makes a convex polygon, such as a slope, where the cell runs from (0, 0) to (1, 1). */
  points?: readonly Vec2[];
}

/** Tiles for many cells, as rows of text or of numbers. The first row has the lowest y. */
export type Patch = {
  /** The cell of the first tile. The default is (0, 0). */
  origin?: Cell;
} & (
  | {
      rows: readonly string[];
      /** The tile for each character. Unless it says otherwise, `#` is full, and space and `.` are empty. */
      legend?: Readonly<Record<string, Tile | null>>;
      cells?: never;
    }
  | {
      cells: ArrayLike<number>;
      /** How many cells make a row. */
      width: number;
      /** The tile for each number. Without it, 0 is empty, and any other is a full tile's material. */
      palette?: readonly (Tile | null)[];
      rows?: never;
    }
);

/** A grid of tiles, which has no bounds. */
export type GridOptions = {
  /** The side of a cell, or its width and height. */
  cellSize: number | Vec2;
} & (Patch | { rows?: never; cells?: never });

/** How full tiles are gathered into rectangles. `"minimum"` gives the fewest possible. */
export type Merge = "minimum" | "greedy" | "quadtree" | "cell";

export interface CellRect extends CellArea {
  material: number;
  oneWay: Side | undefined;
}

/** A closed loop around some tiles, or around a hole in them. */
export interface Outline {
  material: number;
  isHole: boolean;
  /** Its corners, in cells. */
  points: Vec2[];
}

/** @internal */
export const SIDES: readonly Side[] = ["minX", "maxX", "minY", "maxY"];
/** @internal */
export const MAX_MATERIAL = 0xffff;
const MAX_CELL = 2 ** 31 - 1;
const FIRST_CELL: Cell = { x: 0, y: 0 };
const TILE_OPTIONS = new Set<keyof Tile>(["material", "oneWay", "points"]);
const GRID_OPTIONS = new Set(["cellSize", "origin", "rows", "legend", "cells", "width", "palette"]);

/** @internal */
export function putCell(list: Arguments, cell: Cell): Arguments {
  checkObject("cell", cell);
  return list.integer("a cell's x", cell.x, -MAX_CELL, MAX_CELL).integer("a cell's y", cell.y, -MAX_CELL, MAX_CELL);
}

/** @internal */
export function putArea(list: Arguments, area: CellArea): Arguments {
  return putCell(list, area).integer("width", area.width, 0, MAX_U32).integer("height", area.height, 0, MAX_U32);
}

/** @internal */
export function putTile(list: Arguments, tile: Tile | null): Arguments {
  if (tile === null) return list.flag(false);
  checkOptions("a tile", tile, TILE_OPTIONS);
  if (tile.oneWay && tile.points) throw new TypeError("a tile can have oneWay or points, but not both");
  list.flag(true);
  if (list.given(tile.oneWay)) list.choice("oneWay", tile.oneWay, SIDES);
  if (list.given(tile.points)) list.points(tile.points);
  return list.integer("material", tile.material ?? 0, 0, MAX_MATERIAL);
}

interface NumberedPatch {
  cells: ArrayLike<number>;
  width: number;
  palette?: readonly (Tile | null)[];
}

/** Short rows are padded with empty cells. */
function numbered(rows: readonly string[], legend: Readonly<Record<string, Tile | null>> | undefined): NumberedPatch {
  checkArray("rows", rows);
  const entries = Object.entries({ " ": null, ".": null, "#": {}, ...legend });
  const numbers = new Map(entries.map(([character], place) => [character, place + 1]));
  const lines = rows.map((row) => (typeof row === "string" ? Array.from(row.replace(/\r$/, "")) : refuse("a row", row, "a string")));
  const width = lines.reduce((widest, line) => Math.max(widest, line.length), 1);
  const cells = new Uint32Array(width * lines.length);
  lines.forEach((line, y) => {
    line.forEach((character, x) => {
      cells[y * width + x] = numbers.get(character) ?? refuse(`rows[${String(y)}][${String(x)}]`, character, "in the legend");
    });
  });
  return { cells, width, palette: [null, ...entries.map(([, tile]) => tile)] };
}

/** @internal */
export function putPatch(list: Arguments, patch: Patch): Arguments {
  checkOptions("tiles", patch, GRID_OPTIONS);
  const { cells, width, palette = [] } = patch.rows === undefined ? patch : numbered(patch.rows, patch.legend);
  const height = countOf("cells", cells, checkInteger("width", width, 1, MAX_U32));
  checkArray("palette", palette);
  list.put(palette.length);
  for (const tile of palette) putTile(list, tile);
  const most = palette.length > 0 ? palette.length - 1 : MAX_MATERIAL;
  for (let i = 0; i < cells.length; i++) {
    if (!(Number.isInteger(cells[i]) && cells[i] >= 0 && cells[i] <= most)) checkInteger(`cells[${String(i)}]`, cells[i], 0, most);
  }
  return putCell(list, patch.origin ?? FIRST_CELL).put(width).put(height).append(cells);
}

/** @internal */
export function putGrid(list: Arguments, grid: GridOptions): Arguments {
  checkOptions("tiles", grid, GRID_OPTIONS);
  const { cellSize } = grid;
  list.vec("cellSize", typeof cellSize === "number" ? { x: cellSize, y: cellSize } : cellSize);
  return list.given(grid.rows ?? grid.cells) ? putPatch(list, grid as Patch) : list;
}

/** @internal */
export function readTile(from: Results): Tile | null {
  if (!from.flag()) return null;
  const [material, side, points] = [from.number(), from.maybeNumber(), from.counted(readVec)];
  if (side !== undefined) return { material, oneWay: SIDES[side] };
  return points.length > 0 ? { material, points } : { material };
}

/** @internal */
export function readArea(from: Results): CellArea {
  return { x: from.number(), y: from.number(), width: from.number(), height: from.number() };
}
