// <tatter-sheet> from one script tag, in Chromium. The tests share a page, and so its shaders.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { PNG } from "pngjs";
import { dist } from "../scripts/folders.ts";
import { changed, launch, openPage, screenshot, serve, share } from "./browser.js";

const swatch = {
  tatter: 1,
  gravity: [0, 0, -9.81],
  sheets: [
    {
      size: [0.1, 0.07],
      material: "denim",
      wear: { amount: 0.9, radii: [0.06, 0.02] },
      frame: { collar: 2 },
    },
  ],
  camera: { position: [0, 0, 0.3], target: [0, 0, 0], fieldOfView: 18 },
};
const green = new PNG({ width: 4, height: 4 });
green.data.fill(Buffer.from([0, 200, 0, 255]));
const markup = "<img src=x onerror=alert(1)>";
const files = {
  "/index.html": `<!doctype html><body style="margin:0;height:3000px">
    <script type="module" src="element.js"></script>
    <tatter-sheet id="sheet" style="width:320px">Loading</tatter-sheet>`,
  "/swatch.tatter": JSON.stringify(swatch),
  "/papers/photo.paper": JSON.stringify({
    content: { type: "image", src: "green.png", alt: markup },
  }),
  "/papers/green.png": PNG.sync.write(green),
  "/bad.paper": JSON.stringify({ stock: markup }),
};

let browser, server, page;
before(async () => {
  [browser, server] = await Promise.all([launch(), serve(dist, files)]);
  page = await openPage(browser, server.url, { hasTouch: true });
});
after(async () => {
  await browser.close();
  server.close();
});
afterEach(() => assert.deepEqual(page.problems.splice(0), []));

async function open(src, attributes = {}, on = page) {
  await on.evaluate(
    async ([src, attributes]) => {
      await customElements.whenDefined("tatter-sheet");
      for (const name of sheet.constructor.observedAttributes) sheet.removeAttribute(name);
      for (const [name, value] of Object.entries({ src, ...attributes }))
        sheet.setAttribute(name, value);
      await sheet.ready;
    },
    [src, attributes],
  );
}

const idle = (on = page) => on.waitForFunction(() => !sheet.player.running);

async function look(name, on = page) {
  await on.evaluate(async () => {
    window.wasPaused = sheet.hasAttribute("paused");
    sheet.toggleAttribute("paused", true);
    await new Promise((resolve) => setTimeout(resolve, 50));
  });
  await idle(on);
  await on.evaluate(() => sheet.player.view?.device.queue.onSubmittedWorkDone());
  const picture = await screenshot(on.locator("#sheet"), name);
  await on.evaluate(() => sheet.toggleAttribute("paused", wasPaused));
  return picture;
}

async function simulate(seconds) {
  const until = (await page.evaluate(() => sheet.world.info.time)) + seconds;
  await page.waitForFunction(
    (until) => sheet.world.info.time >= until || sheet.world.asleep,
    until,
  );
}

const framesIn = (milliseconds) =>
  page.evaluate(async (milliseconds) => {
    let frames = 0;
    const stop = sheet.player.on("frame", () => frames++);
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    stop();
    return frames;
  }, milliseconds);

const isGreen = (red, green, blue) => green > 1.5 * Math.max(red, blue) && green > 80;
const isRed = (red, green, blue) => isGreen(green, red, blue);
const isThread = (red, _, blue) => red > blue && red > 120; // undyed, so not at all blue
const isPaper = (red, green, blue) => Math.min(red, green, blue) > 190;

test("a drag tears a denim swatch", async () => {
  const broken = () =>
    page.evaluate(() => sheet.world.sheet().brokenWarps + sheet.world.sheet().brokenPicks);
  await open("swatch.tatter");
  await page.evaluate(() => sheet.addEventListener("tatter-tear", () => (window.told = true)));
  await simulate(0.2);
  const whole = await look("denim-whole");
  assert.ok(
    share(whole, (red, _, blue) => blue > 1.2 * red && blue > 40) > 0.2,
    "it should be blue",
  );
  assert.equal(await broken(), 0);

  await page.mouse.move(160, 100);
  await page.mouse.down();
  await page.mouse.move(200, 195, { steps: 4 });
  await page.waitForFunction(() => sheet.world.sheet().brokenWarps > 20 && window.told);
  await simulate(0.1);
  await page.mouse.up();
  await simulate(0.05);
  const [before, after] = [whole, await look("denim-torn")].map((each) => share(each, isThread));
  assert.ok(after > 10 * before + 0.001, `bare threads went from ${before} to ${after}`);
});

test("two fingers hold two places, and do not scroll the page", async () => {
  await page.evaluate(() => {
    sheet.world.reset();
    window.grabs = 0;
    sheet.addEventListener("tatter-grab", () => grabs++);
    sheet.addEventListener("tatter-release", () => grabs--);
  });
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  await touch("touchStart", [120, 120], [200, 120]);
  await page.waitForFunction(() => grabs === 2);
  await touch("touchMove", [110, 80], [210, 80]);
  await page.waitForFunction(() => sheet.world.probe({ x: -0.019, y: -0.0095 }).z > 0.002);
  assert.deepEqual(await page.evaluate(() => [grabs, scrollY]), [2, 0]);
  await touch("touchEnd");
  await page.waitForFunction(() => grabs === 0);
});

test("the wheel unrolls the roll, and so does the page's scroll", async () => {
  await page.evaluate(() => {
    window.tip = () => Math.min(...sheet.world.mesh().positions.filter((_, i) => i % 3 === 1));
  });
  const drops = () => page.waitForFunction(() => tip() < start - 0.05);
  await open("toilet-roll", { settings: '{"physics.tail": 0.2}' });
  const wound = await look("roll-wound");
  assert.ok(share(wound, isPaper) > 0.01);
  await page.evaluate(() => (window.start = tip()));
  await page.mouse.move(160, 100);
  await page.mouse.wheel(0, 300);
  await drops();
  assert.ok(changed(wound, await look("roll-unrolled")) > 0.01);
  assert.equal(await page.evaluate(() => scrollY), 0);

  await page.evaluate(() => {
    sheet.setAttribute("page-scroll", "40");
    sheet.world.reset();
    return sheet.ready;
  });
  assert.ok(await page.evaluate(() => tip() > start - 0.01));
  await page.mouse.wheel(0, 80);
  await page.waitForFunction(() => scrollY === 80);
  await drops();
  await page.evaluate(() => scrollTo(0, 0));
});

test("it rests while unseen, with reduced motion, and when asleep", async () => {
  await open("hero-peel");
  await simulate(0.05);
  await page.evaluate(() => scrollTo(0, 1000));
  await idle();
  assert.equal(await framesIn(200), 0);
  await page.evaluate(() => scrollTo(0, 0));
  await simulate(0.05);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await idle();
  assert.equal(await framesIn(200), 0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await simulate(0.05);

  await page.evaluate(() => sheet.setAttribute("settings", '{"play": false}'));
  await idle();
  assert.equal(await framesIn(200), 0);
});

test("fields and stages are drawn", async () => {
  for (const [preset, settings] of [
    ["field-ring", { count: 6 }],
    ["stage-archive", { count: 4 }],
  ]) {
    await open(preset, { settings: JSON.stringify(settings), paused: "", "pixel-ratio": "0.75" });
    assert.equal(await page.getByRole("alert").count(), 0);
    const picture = await look(preset);
    assert.ok(share(picture, (_, green) => Math.abs(green - picture.data[1]) > 40) > 0.03);
  }
});

test("a file's picture is fetched, and its words are text for a screen reader", async () => {
  await open("papers/photo.paper");
  await page.waitForFunction(() => sheet.world.picture().width > 1);
  assert.ok(share(await look("photo"), isGreen) > 0.15);
  assert.equal(await page.getByRole("figure", { name: /A sheet of/ }).textContent(), markup);
});

test("a bad file shows its error as text, and the scene stays", async () => {
  await open("bad.paper");
  assert.match(await page.getByRole("alert").textContent(), /stock.*<img/);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.evaluate(() => sheet.world.file().content.src), "green.png");
});

test("an image's URL, a canvas and a video can be the face", async () => {
  await open("blank-sheet", { face: "papers/green.png" });
  assert.ok(share(await look("face-url"), isGreen) > 0.15);
  await page.evaluate(async () => {
    const canvas = document.createElement("canvas");
    window.paint = (fillStyle) =>
      Object.assign(canvas.getContext("2d"), { fillStyle }).fillRect(0, 0, 300, 150);
    paint("#c00");
    window.video = Object.assign(document.createElement("video"), { muted: true });
    video.srcObject = canvas.captureStream();
    await sheet.world.setFace(canvas);
  });
  assert.ok(share(await look("face-canvas"), isRed) > 0.15);
  await page.evaluate(async () => {
    paint("#c00");
    await video.play();
    await sheet.world.setFace(video);
    window.painting = setInterval(() => paint("#0c0"), 100);
  });
  await page.waitForFunction(() => sheet.world.picture().pixels[1] > 150);
  await page.evaluate(() => clearInterval(painting));
  assert.ok(share(await look("face-video"), isGreen) > 0.15);
});

test("it follows its size and pixel ratio, and takes pictures at any size", async () => {
  await open("typed-note", { "pixel-ratio": "1.5" });
  await page.evaluate(() => (sheet.style.width = "160px"));
  await page.waitForFunction(() => sheet.shadowRoot.querySelector("canvas").width === 240);
  const bytes = await page.evaluate(async () => [
    ...(await (await sheet.player.snapshot({ width: 100, height: 120 })).bytes()),
  ]);
  const picture = PNG.sync.read(Buffer.from(bytes));
  assert.deepEqual([picture.width, picture.height], [100, 120]);
  assert.ok(share(picture, isPaper) > 0.2);
});

test("after the device is lost, the same world is drawn on a new one", async () => {
  const before = await look("before-loss");
  await page.evaluate(async () => {
    window.world = sheet.world;
    window.lost = sheet.player.view.device;
    const ready = new Promise((resolve) => sheet.addEventListener("tatter-ready", resolve));
    lost.destroy();
    await ready;
  });
  assert.ok(await page.evaluate(() => sheet.world === world && sheet.player.view.device !== lost));
  const after = await look("after-loss");
  assert.ok(share(after, isPaper) > 0.15 && changed(before, after) < 0.001);
});

test("removal releases the world and the device", async () => {
  const outcome = await page.evaluate(async () => {
    const { world, player } = sheet;
    const { device } = player.view;
    sheet.remove();
    return [(await device.lost).reason, world.disposed, player.running];
  });
  assert.deepEqual(outcome, ["destroyed", true, false]);
});

test("without WebGPU the sheet is shown flat", async () => {
  const plain = await openPage(browser, server.url, {
    script: () => delete Navigator.prototype.gpu,
  });
  await open("typed-note", {}, plain);
  await plain.evaluate(() => (document.body.style.background = "#468"));
  const picture = await look("flat", plain);
  assert.ok(share(picture, isPaper) > 0.15 && share(picture, (...color) => color[2] < 100) > 0);
  assert.match(
    await plain.locator("#sheet[flat]").getByRole("figure").textContent(),
    /night shift/,
  );
  assert.deepEqual(plain.problems, []);
});
