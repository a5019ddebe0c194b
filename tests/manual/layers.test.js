// The lint finds code that breaks the table of folders in docs/architecture.md.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "./pages.js";

const page = readFileSync(join(root, "docs/architecture.md"), "utf8");
const headers = [
  "apps/run.hpp",
  "include/tatter/world.h",
  "src/math/vec.hpp",
  "src/stage/view.hpp",
  "src/stage/stage.hpp",
  "src/play/show.hpp",
  "web/engine/prelude.hpp",
];

function check(files) {
  const tree = mkdtempSync(join(tmpdir(), "tatter-layers-"));
  const blank = Object.fromEntries(headers.map((path) => [path, ""]));
  for (const [path, text] of Object.entries({ ...blank, "docs/architecture.md": page, ...files })) {
    mkdirSync(dirname(join(tree, path)), { recursive: true });
    writeFileSync(join(tree, path), text);
  }
  const outcome = spawnSync(join(root, "scripts/check-layers"), [tree], { encoding: "utf8" });
  rmSync(tree, { recursive: true });
  return outcome;
}

test("what a row names may be included", () => {
  const { status, stderr } = check({
    "src/render/a.cpp": `#include <vector>\n#include "math/vec.hpp"\n#include "stage/view.hpp"\n`,
  });
  assert.deepEqual([status, stderr], [0, ""]);
});

for (const [path, text, complaint] of [
  ["src/render/a.cpp", `#include "stage/stage.hpp"`, /a.cpp:1: src\/render may not include/],
  ["src/world/a.cpp", `#include "play/show.hpp"`, /may not include/],
  ["src/math/a.cpp", `#include "../play/show.hpp"`, /may not include/],
  ["apps/window/a.cpp", `#include "run.hpp"`, /may not include/],
  ["src/render/a.cpp", "#include <webgpu/webgpu.h>", /only src\/gpu/],
  ["src/novel/a.cpp", "// new", /has no row/],
  ["docs/architecture.md", page.replace("| `math` |", "| `play` |"), /play is in no row above/],
]) {
  test(`${path} is refused: ${complaint.source}`, () => {
    const { status, stderr } = check({ [path]: text });
    assert.equal(status, 1);
    assert.match(stderr, complaint);
  });
}
