// Makes dist from src and generated.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import type * as Package from "../src/index.ts";
import { dist, generated, root, web } from "./folders.ts";

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);

const entries = {
  index: "index.ts",
  element: "element.ts",
  react: "react.tsx",
  three: "three.ts",
  fiber: "fiber.tsx",
  hands: "hands/index.ts",
};

// The chunks lie beside the engine and the drape, which they find by their own URL.
await build({
  absWorkingDir: web,
  entryPoints: Object.entries(entries)
    .map(([out, file]) => ({ out, in: join(web, "src", file) }))
    .filter((entry) => existsSync(entry.in)),
  outdir: dist,
  bundle: true,
  splitting: true,
  packages: "external",
  format: "esm",
  target: "es2023",
  minify: true,
  sourcemap: true,
});
for (const name of ["LICENSE", "NOTICE.md"]) copyFileSync(join(root, name), join(dist, name));

const engine = join(generated, "tatter.wasm");
copyFileSync(engine, join(dist, "tatter.wasm"));

// The engine that will read the drape settles it, since rounding differs from a native build's.
const drape = join(generated, "denim.drape");
const inputs = [engine, join(web, "src/page-presets.ts")];
if (!existsSync(drape) || inputs.some((file) => statSync(file).mtime > statSync(drape).mtime)) {
  const { World } = (await import(join(dist, "index.js"))) as typeof Package;
  writeFileSync(drape, (await World.create("denim")).drapes());
}
copyFileSync(drape, join(dist, "denim.drape"));

execFileSync(join(web, "node_modules/.bin/tsc"), ["-p", join(web, "tsconfig.types.json")], {
  stdio: "inherit",
});
