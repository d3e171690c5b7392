// Reading and editing the tiles of one collider.

import { args, type Arguments } from "../arguments.js";
import type { Id, Vec2 } from "../geometry.js";
import { readVec } from "../results.js";
import { type Material, putMaterial } from "./collider.js";
import type { Link } from "./link.js";
import type { Cell, CellArea, CellRect, Merge, Outline, Patch, Tile } from "./tile.js";
import { putArea, putCell, putPatch, putTile, readArea, readTile, SIDES } from "./tile.js";

const MERGES: readonly Merge[] = ["minimum", "greedy", "quadtree", "cell"];

/** The tiles of one of a world's colliders. The next query sees each edit. */
export class TileGrid {
  readonly #link: Link;
  readonly id: Id;

  /** @internal */
  constructor(link: Link, id: Id) {
    this.#link = link;
    this.id = id;
  }

  #args(): Arguments {
    return args().id("id", this.id);
  }

  /** The width and height of a cell. */
  get cellSize(): Vec2 {
    return this.#link.read("cell_size", this.#args()).vec();
  }

  /** How many cells hold a tile. */
  get size(): number {
    return this.#link.read("tile_count", this.#args()).number();
  }

  /** The smallest area that holds every tile, unless there are none. */
  cellBounds(): CellArea | undefined {
    return this.#link.read("cell_bounds", this.#args()).maybe(readArea);
  }

  /** The cell at a point of the world, unless that is out of range. */
  cellAt(point: Vec2): Cell | undefined {
    return this.#link.read("cell_at", this.#args().vec("point", point)).maybeVec();
  }

  get(cell: Cell): Tile | null {
    return readTile(this.#link.read("tile", putCell(this.#args(), cell)));
  }

  /** Sets one cell, and returns what it held. */
  set(cell: Cell, tile: Tile | null): Tile | null {
    return readTile(this.#link.write("set_tile", putTile(putCell(this.#args(), cell), tile)));
  }

  /** Replaces the tiles of many cells, as when a part of a level is loaded. */
  fill(patch: Patch): void {
    this.#link.write("fill", putPatch(this.#args(), patch));
  }

  /** Puts one tile in an area, or with `null` digs it out. */
  fillRect(area: CellArea, tile: Tile | null): void {
    this.#link.write("fill_rect", putTile(putArea(this.#args(), area), tile));
  }

  /**
   * Puts one tile in each cell whose centre is in a circle of the world, or with `null` digs a
   * crater. Returns the area around those cells, for {@link splitIslands}.
   */
  fillCircle(center: Vec2, radius: number, tile: Tile | null): CellArea {
    return readArea(this.#link.write("fill_circle", putTile(this.#args().vec("center", center).number("radius", radius), tile)));
  }

  /**
   * Makes a collider of each piece that no edge joins to the largest, with the same settings, and
   * returns their ids. Given the area just dug, it costs as much as the pieces, not as the grid.
   */
  splitIslands(near?: CellArea): Id[] {
    const list = this.#args();
    return this.#link.write("split_islands", list.given(near) ? putArea(list, near) : list).numbers();
  }

  /** Replaces the settings of the tiles of one material. */
  setMaterial(material: number, settings: Material): void {
    this.#link.write("set_material", putMaterial(this.#args(), material, settings));
  }

  /** Rectangles of cells that cover the full and the one-way tiles, to draw or to export. */
  rects(options: { merge?: Merge; byMaterial?: boolean } = {}): CellRect[] {
    const list = this.#args().flag(options.byMaterial).choice("merge", options.merge ?? "minimum", MERGES);
    return this.#link.read("rects", list).list((from) => ({
      ...readArea(from),
      material: from.number(),
      oneWay: from.maybe(() => SIDES[from.number()]),
    }));
  }

  /** The loops around the full tiles and the polygons, and around the holes in them. */
  outlines(options: { byMaterial?: boolean } = {}): Outline[] {
    return this.#link.read("outlines", this.#args().flag(options.byMaterial)).list((from) => ({
      material: from.number(),
      isHole: from.flag(),
      points: from.counted(readVec),
    }));
  }
}
