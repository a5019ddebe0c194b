// Chromium with a software WebGPU, and a server on loopback for the built package.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { root } from "../scripts/folders.ts";

const webgpu = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--use-angle=swiftshader",
];

export function launch(args = []) {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(delimiter).flatMap((at) => names.map((n) => join(at, n)));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  if (!executablePath)
    throw new Error("these tests need chromium on PATH, or its path in CHROMIUM");
  return chromium.launch({ executablePath, args: [...webgpu, "--disable-quic", ...args] });
}

const types = {
  ".js": "text/javascript",
  ".html": "text/html",
  ".css": "text/css",
  ".png": "image/png",
};

/** Serves a folder, and `extra` bodies by their paths. */
export async function serve(folder, extra = {}) {
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    try {
      const body = extra[path] ?? readFileSync(join(folder, path));
      response.setHeader("content-type", types[extname(path)] ?? "application/octet-stream");
      response.end(body);
    } catch {
      response.writeHead(path === "/favicon.ico" ? 204 : 404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}

/** `page.problems` gathers exceptions, and WebGPU's complaints, which come as warnings. */
export async function openPage(browser, url, { script, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 480, height: 300 }, ...options });
  page.setDefaultTimeout(120_000);
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(error.stack));
  page.on("console", (message) => {
    const noise = /status of 404|No available adapters|GPU stall|THREE\.Clock/.test(message.text());
    if (["error", "warning"].includes(message.type()) && !noise) page.problems.push(message.text());
  });
  if (script) await page.addInitScript(script);
  await page.goto(url);
  return page;
}

/** Also kept in build/screenshots, for a look. */
export async function screenshot(target, name) {
  const bytes = await target.screenshot();
  const folder = join(root, "build/screenshots");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.png`), bytes);
  return PNG.sync.read(bytes);
}

/** The share of pixels for which `test(red, green, blue, index)` holds. */
export function share({ data }, test) {
  let count = 0;
  for (let i = 0; i < data.length; i += 4)
    count += Number(test(data[i], data[i + 1], data[i + 2], i));
  return count / (data.length / 4);
}

export const changed = (before, after) =>
  share(after, (_, green, __, i) => Math.abs(green - before.data[i + 1]) > 24);
