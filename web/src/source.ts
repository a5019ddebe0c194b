// The ways to name a scene, and how each becomes the C API's tt_source.
import type { tt_source_in } from "../generated/api.ts";
import type { Engine } from "./engine/engine.ts";
import { bytesAt, here } from "./engine/fetch.ts";
import { pathOf, type Resources } from "./engine/resources.ts";
import { asError, TatterError } from "./error.ts";
import { pageSettings } from "./page-presets.ts";

export type Format = "tatter" | "paper" | "field" | "stage" | "wif";

/** Values by the dotted paths of a file's keys, such as `{ "air.wind": [2, 0, 0] }`. */
export type Settings = Record<string, unknown>;

export interface SourceOptions {
  /** A preset's name, or the URL of a file. */
  src?: string | URL;
  /** A file as an object, text or bytes. It is merged over `src`, if that is a preset. */
  file?: object | string;
  /** What messages call `file`. Its extension tells the format. */
  name?: string;
  format?: Format;
  settings?: Settings;
  /** Weaving drafts that the scene names, by those names, in place of fetching them. */
  drafts?: Record<string, string | Uint8Array>;
}

export type Source = string | URL | SourceOptions;

export interface Preset {
  name: string;
  format: Format;
  caption: string;
}

export const presetsOf = (engine: Engine) => JSON.parse(engine.api.tt_presets()) as Preset[];

export const optionsOf = (source: Source): SourceOptions =>
  typeof source === "string" || source instanceof URL ? { src: source } : source;

function bytesOf(file: object | string): Uint8Array {
  if (file instanceof Uint8Array) return file;
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  return new TextEncoder().encode(typeof file === "string" ? file : JSON.stringify(file));
}

export function settingsOf(settings: Settings = {}): [path: string, json: string][] {
  return Object.entries(settings)
    .filter(([, value]) => value !== undefined)
    .map(([path, value]) => [path, JSON.stringify(value)]);
}

const isUrl = (src: string | URL) => src instanceof URL || /[./:]/.test(src);

/** Fetches the file, if it is named by a URL. */
export async function fetched(source: Source): Promise<SourceOptions & { url?: URL }> {
  const options = optionsOf(source);
  if (options.src === undefined || !isUrl(options.src)) return options;
  const name = String(options.src).slice(0, 200);
  if (options.file !== undefined) {
    throw new TatterError("badInput", `${name}: a file is merged only over a preset`, "src");
  }
  try {
    const url = new URL(options.src, here());
    const hasPath = url.pathname.startsWith("/");
    return { ...options, src: undefined, file: await bytesAt(url), url: hasPath ? url : undefined };
  } catch (error) {
    throw new TatterError("badInput", `${name}: cannot be read: ${asError(error).message}`, "src");
  }
}

export function nativeSource(
  engine: Engine,
  options: SourceOptions & { url?: URL },
  resources: Resources,
): tt_source_in {
  const { src, url = new URL(here()) } = options;
  const preset = src === undefined ? undefined : String(src);
  const folder = url.pathname.startsWith("/") ? pathOf(new URL(".", url)).slice(0, -1) : "";
  for (const [name, draft] of Object.entries(options.drafts ?? {})) {
    resources.give(name.startsWith("/") ? name : `${folder}/${name}`, bytesOf(draft));
  }
  const own = options.file === undefined && preset ? pageSettings[preset] : undefined;
  const settings = settingsOf({ ...own, ...options.settings }).map((pair) => pair.join("="));
  const common = { settings, settingCount: settings.length, folder };

  const presetFormat = preset && presetsOf(engine).find(({ name }) => name === preset)?.format;
  // By its name alone, a strip would pay itself out. In a page it waits to be scrolled.
  const file = options.file ?? (presetFormat === "paper" ? {} : undefined);
  if (file === undefined) return { ...common, name: preset };

  const format = options.format ?? presetFormat;
  const stem = options.name ?? options.url?.pathname.split("/").pop() ?? preset ?? "scene";
  const name = format && !stem.toLowerCase().endsWith(`.${format}`) ? `${stem}.${format}` : stem;
  const text = bytesOf(file);
  if (!name.toLowerCase().endsWith(".wif")) {
    return { ...common, name, preset, text, textSize: text.length };
  }
  resources.give(`${folder}/${name}`, text);
  return { ...common, name: `${folder}/${name}` };
}

/** Repeats work that fails for want of a draft or a picture, once those have arrived. */
export async function withResources<T>(
  engine: Engine,
  resources: Resources,
  work: () => T,
): Promise<T> {
  resources.forgetFailures();
  for (;;) {
    try {
      engine.page.resources = resources;
      return work();
    } catch (error) {
      engine.takeWarnings();
      const awaited = resources.takeAwaited();
      if (!awaited) throw error;
      await awaited;
    }
  }
}
