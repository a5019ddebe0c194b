// One WebAssembly thread against one native thread, in processor time.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type * as Package from "../src/index.ts";
import { dist } from "./folders.ts";
import { oneThread, program } from "./native.ts";

const { loadEngine } = (await import(join(dist, "index.js"))) as typeof Package;
const { api } = await loadEngine();

const rounds = 3;
const framesPerSecond = 60;
// The roll pays itself out for most of this.
const scenes = { "pinned-sheet": 1, "toilet-roll": 9 };

function nativeTime(name: string, seconds: number): number {
  const script = 'TIMEFORMAT="%3U %3S"; { time "$@" >/dev/null; } 2>&1';
  const command = [program, "run", name, "--seconds", String(seconds), ...oneThread];
  const times = execFileSync("bash", ["-c", script, "bash", ...command], { encoding: "utf8" });
  return times.split(" ").reduce((sum, time) => sum + 1000 * Number(time), 0);
}

function wasmTime(name: string, seconds: number): number {
  const world = api.tt_world_create({ source: { name } });
  const steps = Math.round(seconds / api.tt_world_get_info(world).timestep);
  const start = process.threadCpuUsage();
  for (let step = 0; step < steps; step++) api.tt_world_step(world, 1);
  const { user, system } = process.threadCpuUsage(start);
  api.tt_world_destroy(world);
  return (user + system) / 1000;
}

const median = (times: number[]) => times.sort((a, b) => a - b)[times.length >> 1] ?? NaN;

console.log("| Scene | Native, ms a frame | WebAssembly | Ratio |\n|---|---|---|---|");
for (const [name, seconds] of Object.entries(scenes)) {
  wasmTime(name, seconds / 2); // lets V8 optimise
  const native: number[] = [];
  const wasm: number[] = [];
  for (let round = 0; round < rounds; round++) {
    native.push(nativeTime(name, seconds) - nativeTime(name, 0));
    wasm.push(wasmTime(name, seconds));
  }
  const frames = seconds * framesPerSecond;
  const figures = [median(native) / frames, median(wasm) / frames, median(wasm) / median(native)];
  console.log(`| \`${name}\` | ${figures.map((figure) => figure.toFixed(2)).join(" | ")} |`);
}
