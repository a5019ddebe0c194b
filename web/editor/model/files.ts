// Files that are dropped on the editor, or chosen in it.
import type { Inspection } from "./inspect.ts";
import { asTree, at, type Edit } from "./json.ts";
import { pictureKeys, type Pictures, renamePictures, urlOf, withNames } from "./pictures.ts";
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

export function textOf(bytes: Uint8Array): string {
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0] ?? 0];
  return new TextDecoder(encoding).decode(bytes);
}

// The engine needs some of the files that a scene names before it can read it, so they are found in
// its text.
const literal = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g;
const naming = new RegExp(
  String.raw`(?<="(?:draft|${pictureKeys.join("|")})"\s*:\s*)(?:${literal.source}|\[(?:${literal.source}|[^\]"])*\])`,
  "g",
);

function unquoted(quoted: string): string {
  try {
    return JSON.parse(quoted) as string;
  } catch {
    return ""; // the engine will say what is wrong
  }
}

export const namesIn = (text: string) =>
  (text.match(naming) ?? []).flatMap((value) => value.match(literal) ?? []).map(unquoted);

/** The scene finds its pictures and drafts among the others, by their paths or their last names. */
export async function openFile(scene: File, others: readonly File[] = []): Promise<Work> {
  const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer());
  const bytes = await bytesOf(scene);
  const text = others.length > 0 ? textOf(bytes) : "";
  const pictures: Pictures = {};
  const drafts: Record<string, Uint8Array> = {};
  const inFolder = (name: string) =>
    others.filter((file) => file.name.startsWith(name.replace(/\/?$/, "/")));
  for (const name of namesIn(text).filter(Boolean)) {
    const found = [name, name.split(/[\\/]/).pop()].flatMap((each) =>
      others.filter((file) => file.name === each),
    )[0];
    if (!found) for (const file of inFolder(name)) pictures[file.name] = file;
    else if (rankOf(found) >= 0) drafts[name] = await bytesOf(found);
    else pictures[name] = found;
  }
  const linked = text.replace(naming, (value) =>
    value.replace(literal, (quoted) =>
      Object.hasOwn(pictures, unquoted(quoted))
        ? JSON.stringify(urlOf(pictures, unquoted(quoted)))
        : quoted,
    ),
  );
  const source = { name: scene.name, file: linked === text ? bytes : linked, drafts };
  const work = await openWork(scene.name.replace(/\.[^.]*$/, ""), source);
  // A page cannot look in a folder, so its pictures are named one by one.
  const file = renamePictures(withNames(work.file, pictures), (name) => {
    const listed = name ? inFolder(name).map((each) => each.name) : [];
    return listed.length > 0 ? listed : name;
  });
  return { ...work, file, pictures: { ...work.pictures, ...pictures } };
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
