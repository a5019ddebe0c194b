// What is being edited, and how the engine reads it.
import { type Format, parse, presets, type Source } from "tatter";
import { asTree, at, edited, type Tree, without } from "./json.ts";
import { embed, extract, type Pictures, withNames, withUrls } from "./pictures.ts";

export type FileFormat = Exclude<Format, "wif">;

export const modes = ["paper", "cloth", "field", "stage"] as const;
export type Mode = (typeof modes)[number];

export interface Work {
  /** Edits keep it, so the sheet on screen keeps its drape and its tears. */
  id: number;
  name: string;
  mode: Mode;
  format: FileFormat;
  file: Tree;
  pictures: Pictures;
}

export interface Reading {
  full: Tree;
  minimal: Tree;
  warnings: string[];
}

async function checked(source: Source): Promise<Reading> {
  const parsed = await parse<Tree>(source);
  if (!parsed.ok) throw parsed.error;
  return { full: parsed.value, minimal: parsed.minimal, warnings: parsed.warnings };
}

export const sourceOf = ({ name, format, file, pictures }: Work) => ({
  name,
  format,
  file: withUrls(file, pictures),
});

/** Throws if it is not valid. `preset` is one that the file is merged over. */
export async function read(work: Work, preset?: string): Promise<Reading> {
  const { full, minimal, warnings } = await checked({ ...sourceOf(work), src: preset });
  return {
    full: withNames(full, work.pictures),
    minimal: withNames(minimal, work.pictures),
    warnings,
  };
}

/** Each format but paper states its version under its own name. */
export const formatOf = (file: Tree): FileFormat =>
  (["tatter", "stage", "field"] as const).find((key) => typeof file[key] === "number") ?? "paper";

export const sheetsOf = (file: Tree) => (Array.isArray(file.sheets) ? file.sheets : []);

function modeOf(full: Tree): Mode {
  const format = formatOf(full);
  if (format !== "tatter") return format;
  if (sheetsOf(full).some((sheet) => at(sheet, ["material", "drawdown"]))) return "cloth";
  return full.field ? "field" : "paper";
}

/** A draft's file will not be at hand later, so its weave is written into the scene. */
async function withWeaves({ full, minimal }: Reading): Promise<Tree> {
  const builtIn = (await presets()).map(({ name }) => name);
  const edits = sheetsOf(full).flatMap((sheet, index) => {
    const material = asTree(at(sheet, ["material"]));
    if (typeof material.draft !== "string" || builtIn.includes(material.draft)) return [];
    return [{ path: ["sheets", index, "material"], value: without(material, "draft") }];
  });
  return edited(minimal, edits);
}

/** Throws if the source is not valid. */
export async function openWork(name: string, source: Source): Promise<Work> {
  const reading = await checked(source);
  const { file, pictures } = extract(await withWeaves(reading));
  const [mode, format] = [modeOf(reading.full), formatOf(reading.full)];
  return { id: Math.random(), name, mode, format, file, pictures };
}

/** The file without its defaults, and with its embedded pictures. */
export const exported = async (work: Work) => embed((await read(work)).minimal, work.pictures);

export interface Starter {
  name: string;
  caption: string;
  mode: Mode;
}

export async function starters(): Promise<Starter[]> {
  const each = (await presets()).map(async ({ name, caption, format }): Promise<Starter> => {
    if (format === "tatter") return { name, caption, mode: modeOf((await checked(name)).full) };
    return { name, caption, mode: format === "wif" ? "cloth" : format };
  });
  return Promise.all(each);
}
