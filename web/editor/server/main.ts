// `tatter edit [SCENE] [--port N]`. It exits with 2 for bad input, and 1 for anything else.
import type { AddressInfo } from "node:net";
import { parseArgs } from "node:util";
import { gather, type ServedScene } from "./scene.ts";
import { serve } from "./server.ts";

const usage = "tatter edit [SCENE] [--port N]";
/** A browser keeps work by port, so the port stays the same unless it is asked for. */
const usualPort = 7437;

/** Not `process.exit`, which can deadlock while V8 is still compiling the engine in the background. */
function fail(status: number, message: string): void {
  console.error(`tatter: ${message}`);
  process.exitCode = status;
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
    return undefined;
  }
  const [port, [scene, extra]] = [Number(values.port), positionals];
  if (!/^\d+$/.test(values.port) || port > 65535) {
    throw new Error(`--port must be a whole number from 0 to 65535, not "${values.port}"`);
  }
  if (extra !== undefined) throw new Error(`there is more than one scene; usage: ${usage}`);
  return { port, scene: scene === undefined ? undefined : await gather(scene) };
}

async function listen(port: number, scene?: ServedScene): Promise<void> {
  try {
    const server = await serve(import.meta.dirname, port, scene);
    console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    console.error("Open that in a browser. Ctrl+C stops the editor.");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    fail(1, code === "EADDRINUSE" ? `port ${port} is in use; choose another with --port` : message);
  }
}

const asked = await request().catch((error: unknown) => fail(2, (error as Error).message));
if (asked) await listen(asked.port, asked.scene);
