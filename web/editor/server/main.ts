// `tatter edit [SCENE] [--port N]`. It exits with 2 for bad input, and 1 for anything else.
import type { AddressInfo } from "node:net";
import { parseArgs } from "node:util";
import { gather } from "./scene.ts";
import { serve } from "./server.ts";

const usage = "tatter edit [SCENE] [--port N]";
/** A browser keeps work by port, so the port stays the same unless it is asked for. */
const usualPort = 7437;

function fail(status: number, message: string): never {
  console.error(`tatter: ${message}`);
  process.exit(status);
}

async function request() {
  const { values, positionals } = parseArgs({
    options: {
      port: { type: "string", default: String(usualPort) },
      help: { type: "boolean", short: "h" },
    },
    allowPositionals: true,
  });
  if (values.help) {
    console.log(
      `Usage: ${usage}\nServes the editor on loopback, on port ${usualPort} by default; 0 is any that is free.`,
    );
    process.exit(0);
  }
  const [port, [scene, extra]] = [Number(values.port), positionals];
  if (!/^\d+$/.test(values.port) || port > 65535) {
    throw new Error(`--port must be a whole number from 0 to 65535, not "${values.port}"`);
  }
  if (extra !== undefined) throw new Error(`there is more than one scene; usage: ${usage}`);
  return { port, scene: scene === undefined ? undefined : await gather(scene) };
}

const { port, scene } = await request().catch((error: unknown) =>
  fail(2, (error as Error).message),
);
const server = await serve(import.meta.dirname, port, scene).catch((error: unknown) => {
  const { code, message } = error as NodeJS.ErrnoException;
  return fail(
    1,
    code === "EADDRINUSE" ? `port ${port} is in use; choose another with --port` : message,
  );
});
console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
console.error("Open that in a browser. Ctrl+C stops the editor.");
