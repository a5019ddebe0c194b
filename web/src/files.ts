// Scene files without a world: parsers, schemas and presets.
import type { FieldFile } from "../generated/field.ts";
import type { PaperFile } from "../generated/paper.ts";
import type { StageFile } from "../generated/stage.ts";
import type { SceneFile } from "../generated/tatter.ts";
import { type Engine, loadEngine } from "./engine/engine.ts";
import { Resources } from "./engine/resources.ts";
import { TatterError } from "./error.ts";
import {
  fetched,
  type Format,
  nativeSource,
  type Preset,
  presetsOf,
  type Source,
  withResources,
} from "./source.ts";

export type AnyFile = PaperFile | SceneFile | FieldFile | StageFile;
export type States = NonNullable<PaperFile["states"]>;

export type Parsed<T> =
  | {
      ok: true;
      /** With every default. */
      value: T;
      /** With none. */
      minimal: T;
      warnings: string[];
    }
  | { ok: false; error: TatterError };

type Native = ReturnType<typeof nativeSource>;

async function read<T>(source: Source, work: (engine: Engine, native: Native) => T): Promise<T> {
  const [engine, options] = await Promise.all([loadEngine(), fetched(source)]);
  const resources = new Resources();
  const native = nativeSource(engine, options, resources);
  return withResources(engine, resources, () => work(engine, native));
}

/** Validates a preset or a file of any format. Bad input is a result, and is not thrown. */
export async function parse<T = AnyFile>(source: Source): Promise<Parsed<T>> {
  try {
    return await read(source, (engine, native) => ({
      ok: true,
      value: JSON.parse(engine.api.tt_check(native, "withDefaults")) as T,
      minimal: JSON.parse(engine.api.tt_check(native, "withoutDefaults")) as T,
      warnings: [...new Set(engine.takeWarnings())],
    }));
  } catch (error) {
    if (error instanceof TatterError && error.code === "badInput") return { ok: false, error };
    throw error;
  }
}

export const parsePaper = (file: object | string) => parse<PaperFile>({ file, format: "paper" });
export const parseScene = (file: object | string) => parse<SceneFile>({ file, format: "tatter" });
export const parseField = (file: object | string) => parse<FieldFile>({ file, format: "field" });
export const parseStage = (file: object | string) => parse<StageFile>({ file, format: "stage" });

/** Each state must make a valid paper of `paper`. An error's path starts with "states". */
export async function parseStates(
  states: object | string,
  paper: PaperFile = {},
): Promise<Parsed<States>> {
  const text = typeof states === "string" ? states : JSON.stringify(states);
  const others = JSON.stringify({ paper: 1, ...paper, states: undefined }).slice(1);
  const parsed = await parsePaper(`{"states":${text}\n,${others}`);
  if (!parsed.ok) return parsed;
  return { ...parsed, value: parsed.value.states ?? {}, minimal: parsed.minimal.states ?? {} };
}

/** The greatest `sheet.height` that a strip with this panel length allows. */
export function maxStripLength(perforation: number): Promise<number> {
  const file = { physics: { type: "strip", perforation, tail: 0 } };
  return read({ file, format: "paper" }, ({ api }, native) => api.tt_max_strip_length(native));
}

/** One line of prose about a scene. */
export function describe(source: Source): Promise<string> {
  return read(source, ({ api }, native) => api.tt_describe(native));
}

export async function presets(): Promise<Preset[]> {
  return presetsOf(await loadEngine());
}

export function registerPreset(name: string, source: Source, caption = ""): Promise<void> {
  return read(source, ({ api }, native) => api.tt_register_preset(name, caption, native));
}

/** The JSON Schema of a format. */
export async function schema(format: Exclude<Format, "wif">): Promise<object> {
  return JSON.parse((await loadEngine()).api.tt_schema(format)) as object;
}
