// The WebAssembly module and its one context, which all of a page's sheets share.
import createModule from "#module";
import { type Api, signatures, tt_status } from "../../generated/api.ts";
import { type ErrorCode, TatterError } from "../error.ts";
import { bytesAt } from "./fetch.ts";
import { Frame, type Layout, type Module, type Signature } from "./marshal.ts";
import { Page } from "./page.ts";

export class Engine {
  /** The C API. The context is implied, outputs are returned, and failure throws a TatterError. */
  readonly api: Api;
  readonly module: Module;
  readonly page: Page;
  readonly #context: number;

  constructor(module: Module, page: Page) {
    this.module = module;
    this.page = page;
    const bound = Object.entries(signatures).map(([name, signature]) => [
      name,
      (...inputs: unknown[]) => this.#call(name as keyof Api, signature, inputs),
    ]);
    this.api = Object.fromEntries(bound) as Api;
    this.#context = this.api.tt_context_create();
  }

  /** Copies out an array of structs that a call has returned. */
  list(layout: Layout, address: number, count: number): unknown[] {
    const frame = new Frame(this.module);
    return Array.from({ length: count }, (_, index) => frame.read(layout, address, index));
  }

  /** A window on the engine's memory, which the next call may close. */
  array<T>(
    kind: new (memory: ArrayBuffer, address: number, count: number) => T,
    address: number,
    count: number,
  ): T {
    return new kind(this.module.HEAPU8.buffer as ArrayBuffer, address, count);
  }

  takeWarnings(): string[] {
    return this.api.tt_take_warnings().split("\n").filter(Boolean);
  }

  #call(name: keyof Api, { context, result, parameters }: Signature, inputs: unknown[]): unknown {
    const frame = new Frame(this.module);
    try {
      const outputs: [Layout, number][] = [];
      const passed = parameters.map((parameter) => {
        if (typeof parameter === "string" || !("output" in parameter)) {
          return frame.pass(parameter, inputs.shift());
        }
        const address = frame.reserve(parameter.output);
        outputs.push([parameter.output, address]);
        return address;
      });
      if (context) passed.unshift(this.#context);
      const returned = frame.receive(result, this.module[`_${name}`]?.(...passed) ?? 0);
      if (result !== tt_status) return returned;
      if (returned !== "ok") {
        throw new TatterError(returned as ErrorCode, this.api.tt_error(), this.api.tt_error_path());
      }
      const values = outputs.map(([layout, address]) => frame.read(layout, address));
      return values.length > 1 ? values : values[0];
    } finally {
      frame.free();
    }
  }
}

async function start(wasm: URL | string): Promise<Engine> {
  const compiled = await WebAssembly.compile(await bytesAt(wasm));
  const page = new Page();
  const module = await new Promise<Module>((resolve, reject) => {
    createModule({
      page,
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(compiled, imports).then(done, reject);
        return {};
      },
    }).then(resolve, reject);
  });
  return new Engine(module, page);
}

let loading: Promise<Engine> | undefined;

/**
 * Loads the engine, once. Everything that needs it calls this, so a page does so only to start the
 * download early, or to say where `tatter.wasm` is.
 */
export function loadEngine(wasm?: URL | string): Promise<Engine> {
  loading ??= start(wasm ?? new URL("./tatter.wasm", import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw new TatterError("unsupported", `Tatter's engine could not be loaded: ${String(error)}`);
  });
  return loading;
}
