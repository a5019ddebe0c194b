// The real tracker on Chromium's fake camera, which shows a moving pattern and no hands.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { dist, web } from "../../scripts/folders.ts";
import { launch, openPage, serve } from "../browser.js";

async function open(context, flags) {
  const files = { "/index.html": "<!doctype html><div id=sheet></div>" };
  for (const name of ["hands", "face_mesh"]) {
    const folder = join(web, "node_modules/@mediapipe", name);
    for (const file of readdirSync(folder))
      files[`/models/${name}/${file}`] = readFileSync(join(folder, file));
  }
  const [server, browser] = await Promise.all([serve(dist, files), launch(flags)]);
  context.after(() => Promise.all([browser.close(), server.close()]));
  const page = await openPage(browser, server.url);
  const requests = [];
  page.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  await page.evaluate(async () => {
    const { Hands } = await import("/hands.js");
    window.start = (models) =>
      Hands.start({ element: document.querySelector("#sheet") }, { models });
  });
  return { page, requests, url: server.url };
}

const refusal = (page, models) =>
  page.evaluate((at) => start(at).then(String, (error) => error.message), models);

test("the tracker loads only on request, runs, and sends nothing away", async (context) => {
  const flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"];
  const { page, requests, url } = await open(context, flags);
  assert.ok(!requests.some((request) => request.includes("/models/")));
  assert.match(await refusal(page, "/nowhere"), /tracker is not at .*nowhere\/hands\/hands\.js/);
  const outcome = await page.evaluate(async () => {
    const hands = await start("/models");
    const frames = [];
    await new Promise((resolve, reject) => {
      hands.on("error", reject);
      hands.on("frame", (seen) => frames.push(seen) === 3 && resolve());
    });
    const [track] = hands.video.srcObject.getTracks();
    const states = [track.readyState];
    await hands.stop();
    return { frames: frames.slice(0, 3), states: [...states, track.readyState] };
  });
  assert.deepEqual(outcome, { frames: [[], [], []], states: ["live", "ended"] });
  assert.ok(requests.some((request) => request.endsWith("hand_landmark_full.tflite")));
  assert.ok(requests.some((request) => request.endsWith("face_mesh_solution_packed_assets.data")));
  assert.deepEqual(
    requests.filter((request) => !request.startsWith(`GET ${url}/`)),
    [],
  );
});

test("with no camera it says so, and loads no tracker", async (context) => {
  const flags = [
    "--use-fake-device-for-media-stream=device-count=0",
    "--use-fake-ui-for-media-stream",
  ];
  const { page, requests } = await open(context, flags);
  assert.equal(await refusal(page, "/models"), "There is no camera. The pointer still works.");
  assert.ok(!requests.some((request) => request.includes("/models/")));
});
