// Runs the editor's server, as `tatter edit` does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { web } from "../../scripts/folders.ts";

export const site = join(web, "editor/dist");

/** Gives its `url` once it listens, or else its `status` and `errors`. */
export async function edit(words, command = [process.execPath, join(site, "serve.mjs")]) {
  const child = spawn(command[0], [...command.slice(1), ...words]);
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  return Promise.race([
    once(child.stdout, "data").then(([line]) => ({
      url: String(line).trim(),
      stop: () => child.kill(),
    })),
    once(child, "close").then(([status]) => ({ status, errors })),
  ]);
}
