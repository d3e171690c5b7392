// Builds dist/: each entry point as one script with its wasm inside, and their types.
// It needs Rust's target wasm32-unknown-unknown, wasm-opt from Binaryen, and xz.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "rolldown";

const ENTRIES = [
  { name: "quadrille", source: "src/index.ts", wasm: "world", flags: [] },
  { name: "box-index", source: "src/small.ts", wasm: "index", flags: ["--no-default-features"] },
];

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const target = resolve(process.env.CARGO_TARGET_DIR ?? "target");

function run(command, args, env = {}) {
  try {
    // npm pack prints the tarball's name, and nothing else should join it.
    execFileSync(command, args, { stdio: ["ignore", 2, 2], env: { ...process.env, ...env } });
  } catch (error) {
    console.error(`error: ${command} ${error.code === "ENOENT" ? "is not installed" : "failed"}`);
    process.exit(1);
  }
}

function buildWasm({ wasm, flags }) {
  const folder = `generated/${wasm}`;
  const module = `${folder}/raw_bg.wasm`;
  run("cargo", ["build", "--release", "-p", "quadrille-wasm", "--target", "wasm32-unknown-unknown", ...flags], {
    RUSTFLAGS: "-C target-feature=+simd128",
  });
  const built = `${target}/wasm32-unknown-unknown/release/quadrille_wasm.wasm`;
  run("cargo", ["run", "--quiet", "-p", "quadrille-bindgen", "--", built, folder, "raw", "--bare-panics"]);
  // Functions that are kept apart pack better.
  run("wasm-opt", ["-O2", "--one-caller-inline-max-function-size=0", "--strip-target-features", module, "-o", module]);
  // src/unpack.ts depends on these settings.
  run("xz", ["--format=lzma", "--lzma1=preset=6e,lc=4,lp=0,pb=0", "--keep", "--force", module]);

  const [bytes, base64] = [readFileSync(module), readFileSync(`${module}.lzma`, "base64")];
  writeFileSync(`${folder}/packed.js`, `export const size = ${bytes.length};\nexport const base64 = "${base64}";\n`);
  writeFileSync(`${folder}/packed.d.ts`, "export const size: number;\nexport const base64: string;\n");
}

async function bundle({ name, source, wasm }) {
  const file = `dist/${name}.js`;
  // The source imports the whole wasm, and the small entry point gets its own in that place.
  const resolveId = (id) => (id.includes("generated/world/") ? resolve(`generated/${wasm}`, id.split("/").at(-1)) : null);
  await build({
    input: source,
    plugins: [{ name: "choose-wasm", resolveId }],
    transform: { target: "es2022" },
    // Compressing would turn functions into closures, which are garbage at each call.
    output: { file, format: "esm", minify: { compress: false }, keepNames: true, postBanner: "/*! Quadrille, MIT OR Apache-2.0 */" },
  });
  console.error(`${file} is ${gzipSync(readFileSync(file)).length} bytes gzipped`);
}

rmSync("dist", { recursive: true, force: true });
ENTRIES.forEach(buildWasm);
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
for (const entry of ENTRIES) await bundle(entry);
// npm leaves links out of a package.
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../${licence}`, licence);
