// The script that Emscripten writes.
import type { Module } from "./marshal.ts";

export default function createModule(options: {
  page: object;
  instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void): object;
}): Promise<Module>;
