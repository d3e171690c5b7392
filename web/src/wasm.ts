// Starts the wasm, which is packed into the script itself: there is no second file for a bundler
// to lose or a server to mislabel, and nothing to wait for.

import { base64, size } from "../generated/world/packed.js";
import { initSync } from "../generated/world/raw.js";
import { unpack } from "./unpack.js";

const { memory } = initSync({ module: unpack(base64, size) });

let doubles = new Float64Array(0);
let floats = new Float32Array(0);

/** All of wasm's memory. A view goes empty when the memory grows, so none may outlive a call. */
export function heap64(): Float64Array {
  return doubles.length > 0 ? doubles : (doubles = new Float64Array(memory.buffer));
}

export function heap32(): Float32Array {
  return floats.length > 0 ? floats : (floats = new Float32Array(memory.buffer));
}
