// Each example in the installed README prints what its last comment says.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { test } from "node:test";

const folder = dirname(createRequire(import.meta.url).resolve("quadrille/package.json"));

test("the README's examples run", () => {
  const examples = [...readFileSync(join(folder, "README.md"), "utf8").matchAll(/```js\n(.*?)```/gs)];
  assert.ok(examples.length > 0);
  for (const [, input] of examples) {
    const printed = execFileSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" });
    assert.equal(printed, input.split("// ").at(-1));
  }
});
