// Prints the report of a wasm build. Usage: node run-wasm.mjs MODULE.wasm SEED
import { readFile } from "node:fs/promises";

const [path, seed] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(await readFile(path));
const start = instance.exports.report(Number(seed));
const text = new Uint8Array(instance.exports.memory.buffer, start);
process.stdout.write(text.subarray(0, text.indexOf(0)));
