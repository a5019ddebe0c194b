import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { validateBytes } from "gltf-validator";
import { Ray, Vector2, Vector3 } from "three";
import { finder, loadClip, normalOf, readObj, texelAt, trianglesOf } from "./reading.js";

const mm = 1e-3;
const folder = mkdtempSync(join(tmpdir(), "tatter-gltf-"));
after(() => rmSync(folder, { recursive: true }));

// The scene is a preset's name, or the keys of a file.
function tatter(scene, ...options) {
  if (typeof scene !== "string") {
    writeFileSync(join(folder, "scene.tatter"), JSON.stringify({ tatter: 1, ...scene }));
    scene = "scene.tatter";
  }
  const command = ["run", scene, "--backend", "cpu", "--threads", "1", ...options];
  return spawnSync(process.env.TATTER, command, { cwd: folder, encoding: "utf8" });
}

const areaOf = (triangles) => triangles.reduce((sum, one) => sum + one.getArea(), 0);

// Checks what holds for every clip, and gives the triangles of its first, middle and last frames.
async function exported(scene, seconds, fps, { woven = false, options = [] } = {}) {
  const timing = ["--seconds", `${seconds}`, "--fps", `${fps}`];
  const run = tatter(scene, ...timing, "-o", "clip.glb", "-o", "%d.obj", ...options);
  assert.equal(run.status, 0, run.stderr);
  const bytes = readFileSync(join(folder, "clip.glb"));
  const { issues } = await validateBytes(new Uint8Array(bytes));
  assert.deepEqual(issues.messages.filter(({ severity }) => severity === 0), []);

  const clip = await loadClip(bytes);
  const last = Math.round(seconds * fps);
  const frames = [0, Math.floor(last / 2), last].map((frame) => {
    const obj = readObj(join(folder, `${frame}.obj`));
    const triangles = trianglesOf(clip.at(frame / fps).filter(({ name }) => /^(sheet|field)/.test(name)));
    const near = finder(triangles, mm);
    const missed = obj.points.filter((point) => near(point).next().done);
    assert.equal(missed.length, 0, `frame ${frame} lacks points of the OBJ`);
    // An OBJ has no faces where cloth has parted or only threads are left.
    if (!woven) {
      const inObj = finder(obj.triangles, mm);
      const stray = triangles.filter((one) => inObj(one.getMidpoint(new Vector3())).next().done);
      assert.equal(stray.length, 0, `frame ${frame} has triangles that the OBJ lacks`);
    }
    const contrary = triangles.filter(
      (one) => one.getNormal(new Vector3()).dot(normalOf(one.mesh, one.corners[0])) < 0.5,
    );
    assert.ok(areaOf(contrary) < 0.02 * areaOf(triangles), `frame ${frame} has wrong normals`);
    return { obj, triangles, near };
  });
  return { clip, frames };
}

const fronts = (triangles) => triangles.filter(({ mesh }) => mesh.material.name.endsWith("front"));

// Of the rays through points of the OBJ's first frame, the share that pass the clip's front.
function openShare({ obj, near }) {
  const open = obj.triangles.filter((face, i) => {
    // Many lie on the lines where cloth parts, or nearly.
    const share = [0.5, 0.49, 0.23][i % 3];
    const point = face.b.clone().lerp(face.a, share).lerp(face.c, 0.31);
    const normal = face.getNormal(new Vector3());
    const ray = new Ray(point.clone().addScaledVector(normal, mm), normal.negate());
    return !near(point).some((triangle) => {
      const hit = ray.intersectTriangle(triangle.a, triangle.b, triangle.c, true, new Vector3());
      return hit && alphaAt(triangle, hit) > 127;
    });
  });
  return open.length / obj.triangles.length;
}

function alphaAt(triangle, point) {
  const uv = triangle.getInterpolation(point, ...triangle.uvs, new Vector2());
  return texelAt(triangle.mesh.material.map, uv)[3];
}

// The widest distance between corners that are the same point of the sheet.
function widestCrack(triangles) {
  const seen = new Map();
  let widest = 0;
  for (const { a, b, c, uvs, mesh } of fronts(triangles)) {
    if (mesh.name.includes("untorn")) continue;
    [a, b, c].forEach((point, k) => {
      const key = `${Math.round(uvs[k].x * 1e4)} ${Math.round(uvs[k].y * 1e4)}`;
      if (!seen.has(key)) seen.set(key, point);
      widest = Math.max(widest, seen.get(key).distanceTo(point));
    });
  }
  return widest;
}

function meanColor({ image }) {
  const sums = [0, 0, 0, 0];
  image.data.forEach((level, i) => (sums[i % 4] += level));
  return sums.map((sum) => sum / (image.width * image.height));
}

const materialOf = ({ triangles }, name) =>
  triangles.find(({ mesh }) => mesh.material.name === name).mesh.material;

test("denim is whole until it is torn", async () => {
  const sheet = {
    size: [0.06, 0.05],
    material: "denim",
    frame: { collar: 2 },
    cuts: [{ from: [-0.015, -0.003], to: [0.015, 0.004], time: 0.25 }],
    grabs: [{ at: [0, 0.009], start: 0.25, path: [[0.4, 0, 0.004, 0.012]] }],
  };
  const { frames } = await exported({ sheets: [sheet] }, 0.4, 30, { woven: true });
  for (const frame of frames.slice(0, 2)) {
    assert.equal(openShare(frame), 0);
    assert.ok(widestCrack(frame.triangles) < 0.02 * mm);
  }
  assert.ok(widestCrack(frames[2].triangles) > 2 * mm);
  const untorn = ({ triangles }) => triangles.filter(({ mesh }) => mesh.name.includes("untorn"));
  assert.ok(untorn(frames[1]).length > 0);
  assert.equal(untorn(frames[2]).length, 0);

  // Indigo on the front, paler on the back, and frayed along the tear.
  const front = materialOf(frames[2], "sheet0-front");
  const [red, , blue, alpha] = meanColor(front.map);
  assert.ok(blue > 1.2 * red, `the front has ${red} of red and ${blue} of blue`);
  assert.ok(alpha < 254.9 && alpha > 200, `its mean alpha is ${alpha}`);
  assert.ok(meanColor(materialOf(frames[2], "sheet0-back").map)[0] > 1.3 * red);
  assert.equal(front.alphaTest, 0.5);
});

test("a scrap of cloth keeps its weave as it falls, and goes when it is retired", async () => {
  const sheet = {
    size: [0.025, 0.04],
    material: "denim",
    pins: [{ rect: [-1, 0.014, 1, 1] }],
    cuts: [{ from: [-0.02, 0.005], to: [0.02, 0.006], time: 0.45 }],
  };
  const scene = { sheets: [sheet], air: { density: 0 } };
  const { frames } = await exported(scene, 1.6, 5, { woven: true });
  const [whole, falling, gone] = frames.map(({ triangles }) =>
    fronts(triangles).filter(({ mesh }) => !mesh.name.includes("untorn")),
  );
  const scrap = falling.filter(({ a }) => a.y < -0.1);
  const solid = scrap.filter((one) => alphaAt(one, one.getMidpoint(new Vector3())) > 127);
  assert.ok(areaOf(solid) > 0.5 * areaOf(whole));
  assert.ok(areaOf(gone) < 0.45 * areaOf(whole));
});

test("a letter folds, with its words on the front alone", async () => {
  const { clip, frames } = await exported("letter-fold", 2, 3, { options: ["--size", "400x500"] });
  const inked = (name) =>
    materialOf(frames[0], name).map.image.data.filter((level) => level < 100).length;
  assert.ok(inked("sheet0-front") > 10000);
  assert.equal(inked("sheet0-back"), 0);

  const [camera] = clip.cameras;
  assert.ok(Math.abs(camera.aspect - 0.8) < 1e-6);
  const reaches = frames.flatMap(({ obj }) =>
    obj.points.map((point) => point.clone().project(camera)).map(({ x, y }) => Math.max(Math.abs(x), Math.abs(y))),
  );
  const farthest = reaches.reduce((a, b) => Math.max(a, b));
  assert.ok(farthest > 0.6 && farthest < 1, `the sheet reaches ${farthest} of the way to the edge`);
});

test("the toilet roll pays out", async () => {
  const { frames } = await exported("toilet-roll", 2, 3);
  assert.ok(areaOf(fronts(frames[2].triangles)) > areaOf(fronts(frames[0].triangles)) + 0.01);
});

test("paper is whole until it is cut, and a scrap goes when it is retired", async () => {
  const sheet = {
    size: [0.04, 0.04],
    grid: [9, 9],
    material: "printer",
    pins: [{ rect: [-0.02, 0.014, 0.02, 0.02] }],
    cuts: [{ from: [-0.03, -0.007], to: [0.03, 0.003], time: 0.2 }],
  };
  const { frames } = await exported({ sheets: [sheet], air: { density: 0 } }, 2, 10);
  assert.equal(openShare(frames[0]), 0);
  assert.ok(widestCrack(frames[0].triangles) < 0.02 * mm);
  assert.ok(frames[2].obj.triangles.length < 0.8 * frames[0].obj.triangles.length);
});

test("a long clip of several sheets and a collider is split into reels", async () => {
  const sheet = (x) => ({
    size: [0.02, 0.02],
    grid: [4, 4],
    material: "printer",
    position: [x, 0, 0],
    clamps: [{ rect: [-0.01, 0, 0.01, 0.01], path: [[1, 0, 0.1, 0], [2, 0.1, 0, 0.1], [5, 0, 0, 1.5]] }],
  });
  const colliders = [{ type: "sphere", center: [0, -1, 0], radius: 0.1, path: [[5, 1, 0, 0]] }];
  const { clip } = await exported({ sheets: [sheet(0), sheet(0.3)], colliders }, 5, 60);
  const ball = clip.at(2.5).find(({ name }) => name === "collider0");
  assert.ok(ball.position.distanceTo(new Vector3(0.5, -1, 0)) < mm);
  // Both faces of both sheets, once each, on either side of a join and at it.
  for (const frame of [127, 127.5, 128, 128.5]) assert.equal(clip.at(frame / 60).length, 5);
});

test("the sheets of a field are written with their pictures", async () => {
  const { frames } = await exported("field-fan", 1, 2);
  const prints = new Set(fronts(frames[0].triangles).map(({ mesh }) => mesh.material.map));
  assert.ok(prints.size > 1);
});

test("the C API gives the same file as the command line", () => {
  const sheet = { size: [0.03, 0.03], grid: [6, 6], material: "kraft", pins: [{ rect: [-1, 0.01, 1, 1] }] };
  const scene = { seconds: 0.5, air: { wind: [0, 0, 3] }, sheets: [sheet] };
  assert.equal(tatter(scene, "--fps", "10", "--size", "200x100", "-o", "run.glb").status, 0);
  const names = ["played.glb", "recorded.glb"];
  const host = spawnSync(process.env.TATTER_EXPORT, ["scene.tatter", ...names], { cwd: folder });
  assert.equal(host.status, 0, `${host.stderr}`);
  for (const name of names) {
    assert.ok(readFileSync(join(folder, name)).equals(readFileSync(join(folder, "run.glb"))), name);
  }
});

test("a clip past the limit, or with a frame number, is refused before it is simulated", () => {
  const long = tatter("denim", "--seconds", "60", "-o", "long.glb");
  assert.equal(long.status, 2);
  assert.match(long.stderr, /1,801 frames.*the limit is 16,000,000/);
  assert.ok(!existsSync(join(folder, "long.glb")));
  assert.match(tatter("denim", "-o", "%d.glb").stderr, /is one file/);
});
