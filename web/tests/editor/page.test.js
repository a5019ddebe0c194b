// The editor in Chromium, as static files under a sub-path. The tests share a page, and so its shaders.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { after, afterEach, before, test } from "node:test";
import { PNG } from "pngjs";
import { parse } from "tatter";
import { root } from "../../scripts/folders.ts";
import { changed, launch, openPage, screenshot, serve, share } from "../browser.js";
import { edit, site } from "./command.js";

const markup = "<img src=x onerror=alert(1)>";
const green = new PNG({ width: 4, height: 4 });
green.data.fill(Buffer.from([0, 200, 0, 255]));
const options = { viewport: { width: 870, height: 340 }, reducedMotion: "reduce" };
const flat = { ...options, script: () => delete Navigator.prototype.gpu };

let browser, server, page;
before(async () => {
  [browser, server] = await Promise.all([launch(), serve(dirname(site))]);
  page = await openPage(browser, `${server.url}/dist/?p=${btoa('{"c":{}}')}`, options);
});
after(async () => {
  await browser.close();
  server.close();
});
afterEach(() => assert.deepEqual(page.problems.splice(0), []));

const button = (name, on = page) => on.getByRole("button", { name, exact: true });
const box = (path, on = page) => on.locator(`[data-path="${path}"] input[type=text]`);
const titled = (name, on = page) => on.getByRole("heading", { name }).waitFor();
const holds = (locator, value) =>
  locator.and(locator.page().locator(`[value="${value}"]`)).waitFor();

async function drop(name, bytes, type = "", on = page) {
  await on.locator(".app").waitFor();
  await on.evaluate(
    ([name, bytes, type]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, [...Buffer.from(bytes)], type],
  );
}

async function downloaded(act, on = page) {
  const [download] = await Promise.all([on.waitForEvent("download"), act()]);
  return buffer(await download.createReadStream());
}

const saved = async (on = page) =>
  JSON.parse(await downloaded(() => on.keyboard.press("Control+s"), on));

/** Frames come when the software GPU is ready. */
async function pictureWhere(name, wanted) {
  await page.locator(".frame[aria-busy=false]").waitFor();
  for (let tries = 0; tries < 40; tries++) {
    const picture = await screenshot(page.locator(".frame"), `editor-${name}`);
    if (wanted(picture)) return picture;
    await page.waitForTimeout(500);
  }
  assert.fail(`build/screenshots/editor-${name}.png is not as it should be`);
}

test("a .paper file is imported, edited from the keyboard, undone and exported equal", async () => {
  const path = join(root, "presets/hero-peel.paper");
  await drop("card.paper", readFileSync(path));
  await titled("card.paper");
  const before = await pictureWhere(
    "imported",
    (p) => share(p, (red) => red > 150) > 0.1 && share(p, (red) => red < 150) > 0.01,
  );

  await box("sheet.height").fill("2,5");
  await page.keyboard.press("Enter");
  await page.getByRole("slider", { name: "Width" }).press("ArrowLeft");
  const { sheet } = await saved();
  assert.deepEqual([sheet.width, sheet.height], [1.49, 2.5]);
  await pictureWhere("edited", (picture) => changed(before, picture) > 0.02);

  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  assert.deepEqual(await saved(), (await parse(path)).minimal);
});

test("entering each box as it is leaves the file unchanged", async () => {
  const before = await saved();
  const count = await page.evaluate(async () => {
    for (let closed; (closed = document.querySelector(".fold[aria-expanded=false]"));) {
      closed.click();
      await new Promise((resolve) => setTimeout(resolve));
    }
    const widgets = document.querySelectorAll(".widget :is(input[type=text], select, textarea)");
    for (const widget of widgets) {
      widget.focus();
      widget.dispatchEvent(new Event("change", { bubbles: true }));
      widget.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    }
    return widgets.length;
  });
  assert.ok(count > 30);
  assert.deepEqual(await saved(), before);
});

test("dragging the handle edits the progress, as one step", async () => {
  await page.locator(".handle").waitFor();
  const { x, y, width } = await page.locator(".handle").boundingBox();
  await page.mouse.move(x + width / 2, y + width / 2);
  await page.mouse.down();
  await page.mouse.move(x - 25, y - 15, { steps: 2 });
  await page.mouse.up();
  await page
    .locator('[data-path="behavior.progress"] input[type=text]:not([value="0.35"])')
    .waitFor();
  assert.ok((await saved()).behavior.progress > 0.4);
  await button("Undo").click();
  await holds(box("behavior.progress"), "0.35");
});

test("a dropped picture is printed, and a bad file shows its error as text", async () => {
  await drop("green.png", PNG.sync.write(green), "image/png");
  await pictureWhere("printed", (p) => share(p, (red, green) => green > red + 60) > 0.1);
  await drop("bad.paper", JSON.stringify({ stock: markup }));
  assert.match(await page.getByRole("alert").textContent(), /bad\.paper: stock.*<img src=x/);
  await drop("notes.txt", "words");
  await page.getByRole("alert").filter({ hasText: "notes.txt: it is not" }).waitFor();
  assert.equal(await page.locator("img").count(), 0);
  assert.match((await saved()).content.src, /^data:image\/png;base64,/);
});

test("without WebGPU it edits and exports, opens the served scene and links, and restores work", async (t) => {
  const { url, stop } = await edit(["blank-sheet", "--port", "0"]);
  t.after(stop);
  const on = await openPage(browser, url, flat);
  t.after(() => on.close());
  const fetched = [];
  on.on("request", (request) => fetched.push(request.url()));
  await titled("blank-sheet.paper", on);
  await on.getByRole("status").filter({ hasText: "no WebGPU" }).waitFor();
  await drop("green.png", PNG.sync.write(green), "image/png", on);
  await button("Content", on).click();
  await on.getByPlaceholder("Your picture").waitFor();
  const work = await saved(on);

  await button("Export", on).click();
  const glb = await downloaded(() => on.getByRole("button", { name: /3D clip/ }).click(), on);
  assert.equal(glb.toString("latin1", 0, 4), "glTF");
  await on.getByRole("button", { name: /Link/ }).click();
  const link = await on.getByLabel("What was copied").inputValue();

  await on.goto(`${url}?p=broken`);
  assert.match(await on.getByRole("alert").textContent(), /link is damaged/);
  assert.deepEqual(await saved(on), work);

  await on.getByRole("button", { name: "Typed note" }).click();
  await titled("typed-note.paper", on);
  await on.goto(link);
  await on.waitForURL(url);
  await titled("blank-sheet.paper", on);
  assert.deepEqual(await saved(on), work);

  assert.ok(!fetched.some((address) => address.includes("models/")));
  await button("Hands, through the camera", on).click();
  assert.match(await on.getByRole("alert").textContent(), /The pointer still works/);
  assert.deepEqual(on.problems, []);
});
