// The archive of `npm pack`, in a fresh Vite project that holds the examples.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { web } from "../scripts/folders.ts";
import { launch, openPage, screenshot, serve, share } from "./browser.js";

const project = mkdtempSync(join(tmpdir(), "tatter-"));
const run = (command, parameters, cwd = project) =>
  execFileSync(command, parameters, { cwd, encoding: "utf8", stdio: "pipe" });

let browser, server;
before(async () => {
  const { devDependencies } = JSON.parse(readFileSync(join(web, "package.json"), "utf8"));
  const wanted = Object.entries(devDependencies).filter(([name]) => /vite|react|three/.test(name));
  const archive = run("npm", ["pack", "--pack-destination", project], web).trim();
  const dependencies = { ...Object.fromEntries(wanted), tatter: `file:${archive}` };
  cpSync(join(web, "examples"), project, { recursive: true });
  writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module", dependencies }));
  run("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund"]);
  run(join(project, "node_modules/.bin/vite"), ["build"]);
  [browser, server] = await Promise.all([launch(), serve(join(project, "dist"))]);
});
after(async () => {
  await browser?.close();
  server?.close();
  rmSync(project, { recursive: true });
});

function example(name, title, check) {
  test(title, async () => {
    const page = await openPage(browser, `${server.url}/${name}.html`, {
      viewport: { width: 320, height: 200 },
      reducedMotion: "reduce", // a software GPU has no frames to spare
    });
    try {
      await check(page, () => screenshot(page, `example-${name}`));
      assert.deepEqual(page.problems, []);
    } finally {
      await page.close();
    }
  });
}

async function until(look, test, least) {
  for (let tries = 0; tries < 60; tries++) {
    if (share(await look(), test) > least) return;
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
  assert.fail("the picture stayed blank");
}

const isPaper = (red, green, blue) => Math.min(red, green, blue) > 140 && red >= blue;

test("its types check the examples", () => {
  const options = [
    "--noEmit",
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "--jsx",
    "react-jsx",
  ];
  writeFileSync(
    join(project, "wrong.tsx"),
    `import { Paper } from "tatter/react";
     // @ts-expect-error there is no such stock
     export const wrong = <Paper stock="tin" />;`,
  );
  const files = ["device.ts", "react.tsx", "three.ts", "wrong.tsx"];
  assert.equal(run(join(web, "node_modules/.bin/tsc"), [...options, ...files]), "");
});

example("element", "the element shows denim from its shipped drape", async (page, look) => {
  await page.waitForFunction(() => document.querySelector("tatter-sheet").world);
  await until(look, (red, _, blue) => blue > 1.3 * red && blue > 50, 0.3);
  const fetched = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  assert.match(fetched.join(" "), /denim.*\.drape/);
});

example(
  "react",
  "in React, scrolling unrolls the roll and never rebuilds it",
  async (page, look) => {
    await page.waitForFunction(() => window.world);
    await page.evaluate(() => {
      window.first = world;
      window.loads = 0;
      const { load } = world;
      world.load = (source) => (loads++, load.call(world, source));
      window.tip = () => world.probe({ x: 0, y: -world.sheet().size.y / 2 + 0.3 });
      window.start = tip();
    });
    await until(look, isPaper, 0.02);
    await page.mouse.move(160, 100);
    for (let turn = 0; turn < 3; turn++) await page.mouse.wheel(0, 150);
    await page.waitForFunction(() => scrollY === 450 && tip().y < start.y - 0.05);
    assert.deepEqual(await page.evaluate(() => [world === first, loads]), [true, 0]);
  },
);

example("three", "in three.js, a pointer drags the sheet", async (page, look) => {
  await page.waitForFunction(() => window.world);
  await until(look, isPaper, 0.1);
  await page.mouse.move(160, 150);
  await page.mouse.down();
  await page.mouse.move(190, 110, { steps: 3 });
  await page.waitForFunction(
    () => world.probe({ x: 0, y: -0.11 }).x > 0.02 || void sheet.scroll(performance.now()),
  );
});

example("fiber", "React Three Fiber shows a paper", async (page, look) => {
  await page.waitForFunction(() => window.world);
  await until(look, isPaper, 0.1);
});
