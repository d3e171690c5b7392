// The installed package in Chromium: under Vite with no settings, and from a plain script.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, createServer } from "vite";
import { openPage, photograph, serve, setting } from "./support.js";

const root = setting("PROJECT");
const { play } = await import(pathToFileURL(join(root, "play.js")));

async function playsAsInNode(context, url) {
  const { page, errors } = await openPage(context);
  await page.goto(url);
  const printed = await page.locator("output:not(:empty)").textContent().catch(String);
  assert.deepEqual([errors, printed], [[], `1 ${play()} ${play()}`]);
}

test("it runs under Vite's server", async (context) => {
  const server = await createServer({ root, logLevel: "error", server: { host: "127.0.0.1" } });
  context.after(() => server.close());
  await server.listen();
  await playsAsInNode(context, server.resolvedUrls.local[0]);
});

test("it runs as Vite builds it", async (context) => {
  await build({ root, logLevel: "error" });
  await playsAsInNode(context, await serve(context, join(root, "dist")));
});

test("the platformer runs from a plain script, and its hero takes a coin", async (context) => {
  const { page, errors } = await openPage(context);
  await page.goto(`${await serve(context, root)}node_modules/quadrille/examples/platformer.html`);
  await page.keyboard.down("ArrowRight");
  await page.locator("output", { hasText: /[1-9]/ }).waitFor();
  await page.keyboard.up("ArrowRight");
  await page.locator("canvas").click({ position: { x: 530, y: 240 } });
  await photograph(page, "platformer");
  assert.deepEqual(errors, []);
});
