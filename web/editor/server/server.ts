// Serves the editor on loopback. What it gives out is fixed at the start: no request names a path.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { extname, join, relative } from "node:path";
import type { ServedScene } from "./scene.ts";

const types: Partial<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".jpg": "image/jpeg",
};

type Bodies = Map<string, () => Promise<Buffer | string> | string>;

async function bodiesOf(folder: string, scene?: ServedScene): Promise<Bodies> {
  const bodies: Bodies = new Map();
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) bodies.set(`/${relative(folder, path)}`, () => readFile(path));
  }
  if (!scene) return bodies;
  const page = (await readFile(join(folder, "index.html"), "utf8")).replace(
    /(?<=name="served-scene" content=")/,
    randomUUID(),
  );
  return bodies.set("/index.html", () => page).set("/scene.json", () => JSON.stringify(scene));
}

/** Any other name may be a foreign site that has pointed itself at this machine. */
const isForUs = ({ headers }: IncomingMessage) =>
  /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i.test(headers.host ?? "");

export async function serve(folder: string, port: number, scene?: ServedScene): Promise<Server> {
  const bodies = await bodiesOf(folder, scene);
  const server = createServer((request, response) => {
    const refuse = (status: number) => response.writeHead(status).end();
    const path = request.url?.replace(/\?.*/, "").replace(/^\/$/, "/index.html") ?? "";
    const body = bodies.get(path);
    if (!isForUs(request)) return refuse(403);
    if (request.method !== "GET" && request.method !== "HEAD") return refuse(405);
    if (!body) return refuse(404);
    const headers = {
      "content-type": types[extname(path)] ?? "application/octet-stream",
      "cache-control": "no-cache",
      "cross-origin-resource-policy": "same-origin",
      "x-content-type-options": "nosniff",
      "x-frame-options": "DENY",
    };
    Promise.resolve(body()).then(
      (bytes) => response.writeHead(200, headers).end(bytes),
      () => refuse(404),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}
