// The scene that `tatter edit` opens, gathered with its pictures into one answer.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { presets } from "tatter";
import { stemOf } from "../model/files.ts";
import type { Tree } from "../model/json.ts";
import { embed, pictureNames, renamePictures } from "../model/pictures.ts";
import { openWork } from "../model/work.ts";

export interface ServedScene {
  name: string;
  file: Tree;
  /** Base64, by the paths that the file gives. */
  pictures: Record<string, string>;
}

const isPicture = (name: string) => /\.(png|jpe?g|webp)$/i.test(name);

/** Undefined for a URI, as for a path with nothing at it. */
function statOf(folder: string, name: string) {
  try {
    return name ? statSync(resolve(folder, name)) : undefined;
  } catch {
    return undefined;
  }
}

/** A page cannot look in a folder. */
function listed(folder: string, name: string): string | string[] {
  if (!statOf(folder, name)?.isDirectory()) return name;
  return readdirSync(resolve(folder, name))
    .filter(isPicture)
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((picture) => join(name, picture));
}

/** `scene` is a preset's name or a path. Throws if it is not valid. */
export async function gather(scene: string): Promise<ServedScene> {
  const isPreset = (await presets()).some(({ name }) => name === scene);
  if (!isPreset && !statOf(".", scene)?.isFile()) {
    throw new Error(`${scene}: there is no such file or preset; see tatter presets`);
  }
  const source = isPreset ? scene : { src: pathToFileURL(scene), name: basename(scene) };
  const work = await openWork(stemOf(basename(scene)), source);
  const folder = dirname(scene);
  const file = renamePictures(work.file, (name) => listed(folder, name));
  const pictures = pictureNames(file)
    .filter((name) => isPicture(name) && statOf(folder, name)?.isFile())
    .map((name) => [name, readFileSync(resolve(folder, name), "base64")] as const);
  return {
    name: work.name,
    file: await embed(file, work.pictures),
    pictures: Object.fromEntries(pictures),
  };
}
