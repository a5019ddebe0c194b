// The package in Node, where there is no WebGPU and no page.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { brotliCompressSync } from "node:zlib";
import * as tatter from "tatter";
import { TatterObject } from "tatter/three";
import { Box3, Vector3 } from "three";
import { dist, generated, root } from "../scripts/folders.ts";
import { report } from "../scripts/native.ts";

const { World } = tatter;
const scratch = mkdtempSync(join(tmpdir(), "tatter-"));
after(() => rmSync(scratch, { recursive: true }));

const near = (actual, expected, tolerance) =>
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected} ± ${tolerance}`,
  );

test("the size of the engine and its loader with Brotli", async (t) => {
  const files = ["tatter.wasm", "tatter.js"].map((name) => readFileSync(join(generated, name)));
  const size = files.reduce((sum, bytes) => sum + brotliCompressSync(bytes).length, 0);
  const atMost = (limit) => () => assert.ok(size <= limit, `it is ${size} bytes`);
  await t.test("meets the aim of 600 KB", { todo: "missed: see docs/web.md" }, atMost(600_000));
  await t.test("has not grown past 700 KB", atMost(700_000));
});

const pulled = { at: [0.02, -0.03], start: 0.05, path: [[0.4, 0.005, 0.01, 0.02]] };
const hanging = (material, more) => ({
  tatter: 1,
  air: { wind: [0.3, 0, 1.5] },
  sheets: [{ material, size: [0.1, 0.08], pins: [{ rect: [-0.05, 0.035, 0.05, 0.04] }], ...more }],
});
const compared = {
  "paper in a wind": hanging("office-paper", { grid: [16, 13] }),
  "denim that is pulled": hanging("denim", { grabs: [pulled] }),
};

for (const [name, file] of Object.entries(compared)) {
  test(`it agrees with the native build within 0.1% on ${name}`, async (t) => {
    const points = [
      [0, 0],
      [-0.05, -0.04],
      [0.05, -0.04],
    ];
    const path = join(scratch, "compared.tatter");
    writeFileSync(path, JSON.stringify(file));
    const { probes, steps } = report(path, "--seconds=0.5", ...points.map((at) => `--probe=${at}`));
    const world = await World.create(path);
    world.step(steps);
    points.forEach(([x, y], index) => {
      const native = new Vector3(...probes[index]);
      const gap = native.distanceTo(world.probe({ x, y })) / 0.1;
      t.diagnostic(`${(100 * gap).toExponential(1)}%`);
      assert.ok(gap < 0.001, `they are ${100 * gap}% apart`);
      assert.ok(native.distanceTo(new Vector3(x, y, 0)) > 0.001, "the point should have moved");
    });
    world.dispose();
  });
}

test("a sheet falls as it should, and gives its mesh", async () => {
  const file = {
    tatter: 1,
    air: { density: 0 },
    sheets: [{ material: "kraft", size: [0.2, 0.1], grid: [6, 4] }],
  };
  const world = await World.create({ file });
  world.step(60);
  const { positions, indices } = world.mesh();
  const box = new Box3().setFromArray(positions);
  near(box.getCenter(new Vector3()).y, (-9.81 * 0.5 ** 2) / 2, 0.03);
  near(box.max.x - box.min.x, 0.2, 1e-3);
  assert.ok(indices.length >= 3 * 30 && Math.max(...indices) < positions.length / 3);
  world.dispose();
  assert.throws(() => world.step(), { name: "TatterError", code: "badHandle" });
});

test("a grab moves the sheet, and is told of", async () => {
  const world = await World.create({ file: compared["paper in a wind"] });
  const kinds = [];
  world.on("event", ({ kind }) => kinds.push(kind));
  const corner = { x: 0.04, y: -0.03 };
  const grab = world.grab(corner);
  grab.move({ x: 0, y: 0.02, z: -0.03 });
  world.step(40);
  near(world.probe(corner).z, -0.03, 0.005);
  grab.release();
  world.step();
  await Promise.resolve();
  assert.deepEqual(
    kinds.filter((kind) => kind === "grab" || kind === "release"),
    ["grab", "release"],
  );
  world.dispose();
});

test("denim starts from the drape that ships", async () => {
  const world = await World.create("denim");
  assert.deepEqual(Buffer.from(world.drapes()), readFileSync(join(dist, "denim.drape")));
  world.dispose();
});

test("every preset parses, and again from its minimal form", async () => {
  const presets = await tatter.presets();
  assert.ok(presets.length > 30);
  for (const { name, format } of presets) {
    const first = await tatter.parse(name);
    if (first.error?.message.endsWith("only a page can decode pictures")) continue;
    assert.ok(first.ok, first.error);
    const again = await tatter.parse({
      file: first.minimal,
      format: format === "wif" ? "tatter" : format,
    });
    assert.deepEqual(again.value, first.value, name);
  }
});

test("parsers name the key at fault", async () => {
  const faults = [
    [tatter.parsePaper({ sheet: { width: -1 } }), "sheet.width"],
    [tatter.parseScene({ tatter: 1, sheets: [{ material: "tin" }] }), "sheets.0.material.base"],
    [tatter.parseStates({ pickThreshold: 7 }), "states.pickThreshold"],
    [tatter.parseStage({ stage: 1, path: { closed: 3 } }), "path.closed"],
    [tatter.parsePaper("{"), ""],
    [tatter.parsePaper(""), ""],
    [tatter.parse(join(scratch, "missing.paper")), "src"],
  ];
  for (const [parsing, path] of faults) {
    const { ok, error } = await parsing;
    assert.deepEqual([ok, error.code, error.path], [false, "badInput", path], error.message);
  }
  assert.match((await tatter.parse("denin")).error.message, /"denim"/);
  assert.equal((await tatter.parseStates("{}")).value.initial, "rest");
});

test("a file reads alike as an object, text and bytes", async () => {
  const file = { content: { type: "text", text: "Grüße, 世界 🧻", color: "rgb(10.5 20 30)" } };
  const text = JSON.stringify(file);
  for (const form of [
    file,
    text,
    Buffer.from(`\ufeff${text}`),
    Buffer.from(`\ufeff${text}`, "utf16le"),
  ]) {
    assert.deepEqual((await tatter.parsePaper(form)).minimal.content, file.content);
  }
});

test("a weaving draft opens as a scene, or is fetched for one", async () => {
  const draft = readFileSync(join(root, "presets/satin.wif"));
  assert.ok((await tatter.parse({ file: draft, name: "mine.wif" })).ok);
  const file = { tatter: 1, sheets: [{ size: [0.1, 0.1], material: { draft: "mine.wif" } }] };
  const path = join(scratch, "woven.tatter");
  writeFileSync(path, JSON.stringify(file));
  assert.match((await tatter.parse(path)).error.message, /mine\.wif: cannot be read/);
  writeFileSync(join(scratch, "mine.wif"), draft);
  assert.equal((await tatter.parse(path)).error, undefined);
});

test("maxStripLength is the format's", async () => {
  near(await tatter.maxStripLength(0.6), (438.5 * 0.6) / 16, 1e-9);
});

test("a bad setting changes nothing", async () => {
  const world = await World.create("typed-note");
  const before = world.file();
  assert.throws(() => world.set({ "sheet.width": 99 }), { path: "sheet.width" });
  assert.deepEqual(world.file(), before);
  world.dispose();
});

test("in three.js a paper has its file's size, and `turn` adds to the rotation", async () => {
  const file = { sheet: { width: 2, height: 1 }, scene: { turn: 30 } };
  const object = await TatterObject.create({ file, format: "paper" }, { texels: 0 });
  object.rotation.y = Math.PI / 6;
  object.updateMatrixWorld();
  const size = new Box3().setFromObject(object.sheets[0].front, true).getSize(new Vector3());
  near(size.x, 2 * Math.cos(Math.PI / 3), 1e-3);
  near(size.y, 1, 1e-3);
  object.dispose();
});

test("a server can import every entry", async () => {
  assert.ok((await import("tatter/element")).TatterSheet);
  const { Paper } = await import("tatter/react");
  const { createElement } = await import("react");
  const { renderToString } = await import("react-dom/server");
  assert.match(renderToString(createElement(Paper, { preset: "typed-note" }, "Wait")), /Wait/);
});
