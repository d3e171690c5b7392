// Serves a folder as the plainest of hosts would, and opens pages in Debian's or your own Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

/** It is long, since it only decides how soon a failure is known. */
const PATIENCE = 120_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

export function setting(name) {
  if (!process.env[name]) throw new Error(`set ${name}, as .ci/steps/web.sh does`);
  return process.env[name];
}

/** Gives the folder's address, until the test ends. */
export async function serve(context, folder) {
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    readFile(join(folder, path)).then(
      (body) => response.setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream").end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** A page, and the list of the errors in its console, until the test ends. */
export async function openPage(context, ...flags) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic", ...flags], timeout: PATIENCE });
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1120, height: 700 } });
  page.setDefaultTimeout(PATIENCE);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return { page, errors };
}

/** Saves a picture of the page, if SCREENSHOTS names a folder for it. */
export async function photograph(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}
