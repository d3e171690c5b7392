// The plain values that every part of the package takes and gives.

/** A point or a vector. Any object with an `x` and a `y` will do, such as your engine's own. */
export interface Vec2 {
  x: number;
  y: number;
}

/** An upright box, by its lowest and highest corners. */
export interface Aabb {
  min: Vec2;
  max: Vec2;
}

/** Many numbers for a bulk call. Points are `x, y, x, y`, and so on. */
export type Numbers = Floats | readonly number[];

/** An array for a bulk call to fill. */
export type Floats = Float32Array | Float64Array;

/**
 * Names a collider of one world, and of its copies. It is never 0, and never given out twice.
 * It takes more than 32 bits, so a typed array of ids is a `Float64Array`.
 */
export type Id = number;

export type Ids = Float64Array | readonly Id[];

/** Up to 32 layers, one bit each, as in `PLAYER | ENEMY` or `~WATER`. */
export type Layers = number;
