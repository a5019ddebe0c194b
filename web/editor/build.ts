// Makes editor/dist: the static site, and the server of `tatter edit` in it.
import { cpSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { dist, root, web } from "../scripts/folders.ts";
import { tiles } from "./tiles.ts";

const here = import.meta.dirname;
const outdir = join(here, "dist");
const galleryTiles = tiles();
const common = { absWorkingDir: web, bundle: true, format: "esm", minify: true } as const;

rmSync(outdir, { recursive: true, force: true });
await build({
  ...common,
  entryPoints: [join(here, "main.tsx"), join(here, "style.css")],
  outdir,
  splitting: true,
  target: "es2023",
  define: { galleryTiles: JSON.stringify(galleryTiles) },
});

const sheets = new Set(Object.values(galleryTiles).map((tile) => tile?.sheet ?? ""));
for (const file of [
  join(here, "index.html"),
  ...["tatter.wasm", "denim.drape", "LICENSE", "NOTICE.md"].map((name) => join(dist, name)),
  ...[...sheets].map((name) => join(root, "docs", name)),
]) {
  cpSync(file, join(outdir, basename(file)));
}
for (const name of ["hands", "face_mesh"]) {
  cpSync(join(web, "node_modules/@mediapipe", name), join(outdir, "models", name), {
    recursive: true,
  });
}

// Last, since web/dev takes its date for that of a whole build.
await build({
  ...common,
  entryPoints: [join(here, "server/main.ts")],
  outfile: join(outdir, "serve.mjs"),
  platform: "node",
});
