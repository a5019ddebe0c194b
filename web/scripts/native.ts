// The native program, on one thread.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "./folders.ts";

export const program = process.env.TATTER ?? join(root, "build/release/tatter");
export const oneThread = ["--backend", "cpu", "--threads", "1", "--quiet", "--report", "-"];

export function report(...parameters: string[]): unknown {
  return JSON.parse(
    execFileSync(program, ["run", ...parameters, ...oneThread], { encoding: "utf8" }),
  );
}
