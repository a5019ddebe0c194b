// Files that are dropped on the editor, or chosen in it.
import type { Inspection } from "./inspect.ts";
import { asTree, at, type Edit } from "./json.ts";
import { pictureNames, type Pictures } from "./pictures.ts";
import { openWork, type Work } from "./work.ts";

export const sceneExtensions = [".paper", ".tatter", ".field", ".stage", ".wif"];

const mostBytes = 64 << 20;

export function checkSize(file: File): void {
  if (file.size > mostBytes)
    throw new Error(`${file.name}: it is larger than ${mostBytes >> 20} MiB`);
}

const rankOf = ({ name }: File) =>
  sceneExtensions.findIndex((end) => name.toLowerCase().endsWith(end));

/** A draft beside another scene is taken to be that scene's. */
export const sceneAmong = (files: readonly File[]) =>
  files.filter((file) => rankOf(file) >= 0).sort((a, b) => rankOf(a) - rankOf(b))[0];

export const stemOf = (name: string) => name.replace(/\.[^.]*$/, "");

/** The scene finds its pictures and drafts among the others, by their names. */
export async function openFile(scene: File, others: readonly File[] = []): Promise<Work> {
  const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer());
  const drafts: Record<string, Uint8Array> = {};
  for (const file of others) if (rankOf(file) >= 0) drafts[file.name] = await bytesOf(file);
  const work = await openWork(stemOf(scene.name), {
    name: scene.name,
    file: await bytesOf(scene),
    drafts,
  });
  const pictures: Pictures = { ...work.pictures };
  for (const name of pictureNames(work.file)) {
    const found = others.find((file) => file.name === name.split(/[\\/]/).pop());
    if (found) pictures[name] = found;
  }
  return { ...work, pictures };
}

/** Pictures go to the sheets of a field or a stage, or else the first goes on the sheet's front. */
export function printing({ work, shown, editPath }: Inspection, names: string[]): Edit[] {
  if (work.format === "field" || work.format === "stage") {
    const replaced = ["text", "sheets"].map((key) => ({ path: [key], value: undefined }));
    return [...replaced, { path: ["images"], value: names }];
  }
  if (!editPath) return [{ path: ["field", "images"], value: names }];
  const path = [...editPath, "content"];
  const { wash, back, fit } = asTree(at(shown, path));
  return [{ path, value: { type: "image", src: names[0], fit, wash, back } }];
}
