import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { root } from "../../scripts/folders.ts";
import { edit } from "./command.js";

const folder = mkdtempSync(join(tmpdir(), "tatter edit #"));
after(() => rmSync(folder, { recursive: true }));

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test("it gives out the editor, the scene and its pictures, and nothing else", async (t) => {
  mkdirSync(join(folder, "photos"));
  for (const name of [
    "photos/10.png",
    "photos/2.png",
    "photos/notes.txt",
    "other.png",
    "private.txt",
  ])
    write(name, name);
  const scene = write(
    "wall.field",
    JSON.stringify({ field: 1, images: ["photos", "private.txt"] }),
  );
  const { url, stop, errors } = await edit([scene, "--port", "0"]);
  assert.match(url ?? errors, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  t.after(stop);
  async function statusOf(path, headers) {
    const [response] = await once(get(url, { path, headers, agent: false }), "response");
    return response.resume().statusCode;
  }

  const { files } = await (await fetch(`${url}scene.json`)).json();
  assert.deepEqual(
    files.map(([name]) => name),
    ["wall.field", "photos/2.png", "photos/10.png"],
  );
  assert.equal(atob(files[1][1]), "photos/2.png");
  for (const path of ["/", "/?p=a", "/main.js", "/models/hands/hands.js"])
    assert.equal(await statusOf(path), 200, path);
  for (const path of [
    "/other.png",
    "/../build.ts",
    "/%2e%2e/build.ts",
    join(folder, "other.png").replace(/[ #]/g, encodeURIComponent),
    "/models",
  ]) {
    assert.equal(await statusOf(path), 404, path);
  }
  assert.equal(await statusOf("/scene.json", { host: "localhost:80" }), 200);
  assert.equal(await statusOf("/scene.json", { host: "localhost.example" }), 403);

  const second = await edit(["--port", new URL(url).port]);
  assert.deepEqual([second.status, /in use/.test(second.errors)], [1, true]);
});

test("bad input ends it with status 2, and names the cause", async () => {
  const cases = [
    [[write("bad.paper", '{"stock": "tin"}')], /bad\.paper: stock/],
    [["no-such-scene"], /no such file or preset/],
    [["--port", "70000"], /--port must be/],
  ];
  for (const [words, cause] of cases) {
    const { status, errors, stop } = await edit(["--port", "0", ...words]);
    stop?.();
    assert.equal(status, 2);
    assert.match(errors, cause);
  }
});

test("tatter edit starts it", async (t) => {
  const { url, stop, errors } = await edit(
    ["edit", "letter-fold", "--port", "0"],
    [join(root, "build/release/tatter")],
  );
  assert.ok(url, errors);
  t.after(stop);
  assert.equal((await (await fetch(`${url}scene.json`)).json()).preset, "letter-fold");
});
