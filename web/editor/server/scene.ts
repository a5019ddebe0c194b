// The scene that `tatter edit` opens, gathered with the files that it names into one answer.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parse, presets } from "tatter";
import { namesIn, textOf } from "../model/files.ts";

/** A preset, or else files as names and base64: the scene, and then those that it names. */
export type ServedScene = { preset: string } | { files: [name: string, base64: string][] };

const isPictureOrDraft = (name: string) => /\.(png|jpe?g|webp|wif)$/i.test(name);

/** Undefined for a URI, as for a path with nothing at it. */
function statOf(folder: string, name: string) {
  try {
    return name ? statSync(resolve(folder, name)) : undefined;
  } catch {
    return undefined;
  }
}

function listed(folder: string, name: string): string[] {
  if (!statOf(folder, name)?.isDirectory()) return [name];
  return readdirSync(resolve(folder, name))
    .filter((entry) => !/\.wif$/i.test(entry))
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((entry) => `${name.replace(/\/$/, "")}/${entry}`);
}

/** `scene` is a preset's name or a path. Throws if it is not valid. */
export async function gather(scene: string): Promise<ServedScene> {
  if ((await presets()).some(({ name }) => name === scene)) return { preset: scene };
  if (!statOf(".", scene)?.isFile()) {
    throw new Error(`${scene}: there is no such file or preset; see tatter presets`);
  }
  const parsed = await parse({ src: pathToFileURL(scene), name: basename(scene) });
  // A mask is decoded as its scene is read, which is left to the page.
  if (!parsed.ok && !parsed.error.message.includes("only a page")) throw parsed.error;
  const folder = dirname(scene);
  const named = namesIn(textOf(readFileSync(scene)))
    .flatMap((name) => listed(folder, name))
    .filter((name) => isPictureOrDraft(name) && statOf(folder, name)?.isFile());
  const names = [...new Set([basename(scene), ...named])];
  return { files: names.map((name) => [name, readFileSync(resolve(folder, name), "base64")]) };
}
