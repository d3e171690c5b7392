// The playground in Chromium. The test learns what the canvas shows from its label.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, photograph, serve, setting } from "./support.js";

const site = setting("SITE");
/** In the order of their keys, each with the keys to hold in it. */
const SCENES = {
  swarm: ["x"], sprites: ["+"], slimes: ["x"], tanks: ["w", " ", "b"], ship: ["d", "ArrowUp"], horde: ["a", " "],
  wreckage: ["d", "ArrowRight"],
};
const MAP = `<map orientation="orthogonal" width="30" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="../art/rock.tsx"/>
  <layer name="Ground" width="30" height="1"><data encoding="csv">${Array(30).fill(1)}</data></layer></map>`;
const TILESET = `<tileset name="rock" tilewidth="8" tileheight="8" tilecount="1" columns="1">
  <tile id="0"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/></objectgroup></tile></tileset>`;

const label = (page) => page.locator("canvas").getAttribute("aria-label");
const shows = (page, source) =>
  page.waitForFunction((source) => new RegExp(source).test(document.querySelector("canvas").ariaLabel), source, { polling: 100 });

async function playOn(page, ticks) {
  const tick = async () => Number(/tick (\d+)/.exec(await label(page))[1]);
  for (const end = (await tick()) + ticks, limit = Date.now() + 120_000; (await tick()) < end; await page.waitForTimeout(100)) {
    assert.ok(Date.now() < limit, `it stopped at: ${await label(page)}`);
  }
}

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

test("it loads, plays every scene, follows its address, opens a map and fits the page", async (context) => {
  const { page, errors } = await openPage(context, "--enable-unsafe-swiftshader");
  // Each frame is drawn in software, so a page that nobody will look at is kept small.
  if (!process.env.SCREENSHOTS) await page.setViewportSize({ width: 760, height: 420 });
  const { width, height } = page.viewportSize();
  await page.goto(`${await serve(context, site)}#tanks`);
  await shows(page, "^tanks");
  assert.equal(await page.locator("progress").evaluate((bar) => bar.value > 1 && bar.value === bar.max), true);

  for (const [place, [scene, keys]] of Object.entries(SCENES).entries()) {
    await page.keyboard.press(String(place + 1));
    await shows(page, `^${scene}`);
    assert.equal(new URL(page.url()).hash, `#${scene}`);
    for (const key of keys) await page.keyboard.down(key);
    await page.mouse.move(0.62 * width, 0.69 * height);
    await page.mouse.down();
    await playOn(page, 2);
    await page.mouse.move(0.66 * width, 0.72 * height);
    await playOn(page, process.env.SCREENSHOTS ? 40 : 2);
    await photograph(page, scene);
    await page.mouse.up();
    for (const key of keys) await page.keyboard.up(key);
  }
  await page.evaluate(() => (location.hash = "sprites"));
  await shows(page, "^sprites, auto");
  await page.keyboard.press("m");
  await shows(page, "^sprites, brute-force");

  await drop(page, { "level.tmx": MAP });
  await shows(page, "rock.tsx.*drop it on the page too");
  await drop(page, { "rock.tsx": TILESET });
  await shows(page, "^ship.*solid tiles");
  await photograph(page, "map");

  await page.setViewportSize({ width: 400, height: 760 });
  await page.waitForFunction(() => document.querySelector("canvas").width === 400);
  await playOn(page, 2);
  await photograph(page, "phone");
  assert.deepEqual(errors, []);
});

test("without WebGL it says so", async (context) => {
  const { page, errors } = await openPage(context, "--disable-3d-apis");
  await page.goto(await serve(context, site));
  await page.getByText("needs WebGL").waitFor();
  await photograph(page, "no-webgl");
  assert.deepEqual(errors, []);
});
