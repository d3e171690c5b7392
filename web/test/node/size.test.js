// The scripts that a player downloads don't grow unnoticed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

for (const [entry, most] of [["quadrille", 640_000], ["quadrille/box-index", 80_000]]) {
  test(`${entry} is at most ${most} bytes gzipped`, () => {
    const { length } = gzipSync(readFileSync(createRequire(import.meta.url).resolve(entry)));
    assert.ok(length <= most, `it is ${length}`);
  });
}
