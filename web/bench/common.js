// What the benchmarks share: their options, a seeded source of numbers, and the printing of a row.

import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({ options: { only: { type: "string" } }, allowPositionals: true });

/** Whether the command line names this scene, or none. */
export const wants = (scene) => positionals.length === 0 || positionals.includes(scene);

/** The contenders whose names start with one of those given to `--only`, or all of them. */
export function chosen(contenders) {
  const prefixes = values.only?.split(",") ?? [""];
  return Object.entries(contenders).filter(([name]) => prefixes.some((prefix) => name.startsWith(prefix)));
}

/** Numbers from 0 up to 1, by xorshift. */
export function seeded() {
  let state = 0x9e3779b9;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

export function row(name, ...cells) {
  console.log(name.padEnd(28) + cells.map((cell) => String(cell).padStart(11)).join(""));
}

/** The fastest peer's time over ours, for our row. */
export function ratio(run, runs) {
  const peers = runs.filter((other) => other.name !== "ours").map((other) => other.time);
  return run.name === "ours" && peers.length > 0 ? `${(Math.min(...peers) / run.time).toFixed(2)}×` : "";
}
