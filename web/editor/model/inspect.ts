// All that the page shows of a work: its controls, its states, and the file to draw.
import { maxStripLength, schema } from "tatter";
import { childrenOf, type Control, type ControlOf, flattened } from "./controls.ts";
import { asTree, at, edited, merged, type Path, type Tree, without } from "./json.ts";
import { containing } from "./range.ts";
import type { Schema } from "./schema.ts";
import { type FileFormat, read, sheetsOf, type Work } from "./work.ts";

export interface Focus {
  /** Of a .tatter file. */
  sheet: number;
  /** Edits go to this state's overrides. */
  state?: string;
}

export interface Inspection {
  work: Work;
  focus: Focus;
  /** The file with its defaults, and with what its paper and the chosen state inherit. */
  shown: Tree;
  /** The file with the chosen state in effect. */
  preview: Tree;
  controls: Control[];
  /** Where the sheet's keys are, and where edits of them go. */
  sheetPath?: Path;
  editPath?: Path;
  /** Each state that the sheet has or may have, and whether the file has it. */
  states: Map<string, boolean>;
  warnings: string[];
}

const schemas = new Map<FileFormat, Promise<Schema>>();

function schemaOf(format: FileFormat): Promise<Schema> {
  const known = schemas.get(format) ?? schema(format);
  schemas.set(format, known);
  return known;
}

/** Keys of a .paper file that are about its scene, and mean nothing to a state or a field. */
const sceneKeys = ["meta", "scene", "camera", "pointers", "keyframes", "timeScale", "quality"];

/** Keys of a sheet that the other kind of material refuses. */
const onlyOfPaper = ["grid", "surface", "mask", "strip"];
const onlyOfCloth = ["wear"];

interface Sheet {
  path: Path;
  schema: Schema;
  /** Its keys, with those of any paper under it. */
  own: Tree;
  full: Tree;
  /** Fills in the defaults of other such keys. */
  resolve(keys: Tree): Promise<Tree>;
}

async function sheetOf(work: Work, full: Tree, index: number): Promise<Sheet | undefined> {
  const root = await schemaOf(work.format);
  if (work.format === "tatter") {
    const [path, items] = [["sheets", index], root.properties?.sheets?.items];
    if (!items || !at(full, path)) return undefined;
    const resolve = async (keys: Tree) =>
      asTree(
        at((await read({ ...work, file: { tatter: 1, sheets: [keys] } })).full, ["sheets", 0]),
      );
    return {
      path,
      schema: items,
      own: asTree(at(work.file, path)),
      full: asTree(at(full, path)),
      resolve,
    };
  }
  const paper = (file: Tree, preset?: string) => read({ ...work, format: "paper", file }, preset);
  const resolve = async (keys: Tree) => (await paper(keys)).full;
  if (work.format === "paper") return { path: [], schema: root, own: work.file, full, resolve };

  const given = typeof full.paper === "string" ? { base: full.paper } : asTree(full.paper);
  const base = typeof given.base === "string" ? given.base : undefined;
  const keys = without(given, "base");
  const usual = without(asTree(root.properties?.paper?.default), keys.behavior ? "deformers" : "");
  const reading = await paper(base ? keys : merged(usual, keys), base);
  const properties = {
    ...root.properties?.paper?.anyOf?.find((form) => form.properties)?.properties,
    ...(await schemaOf("paper")).properties,
  };
  return {
    path: ["paper"],
    schema: { properties },
    own: reading.minimal,
    full: { base, ...reading.full },
    resolve,
  };
}

function statesOf(sheet: Sheet | undefined): Map<string, boolean> {
  const pattern = sheet?.schema.properties?.states?.properties?.initial?.pattern ?? "";
  const named = /\(([\w|]+)\)/.exec(pattern)?.[1]?.split("|") ?? [];
  const present = Object.keys(asTree(at(sheet?.full, ["states", "states"])));
  return new Map([...named, ...present].map((name) => [name, present.includes(name)]));
}

async function limitHeight(controls: Control[], sheet: Tree): Promise<void> {
  const { type, perforation } = asTree(sheet.physics);
  const height = flattened(controls).find(
    ({ path }) => path.slice(-2).join(".") === "sheet.height",
  );
  if (type !== "strip" || typeof perforation !== "number" || height?.kind !== "number") return;
  const max = Math.min(
    height.range.max,
    Math.floor(100 * (await maxStripLength(perforation))) / 100,
  );
  height.range = containing({ ...height.range, max }, [Number(height.value)]);
}

/** Throws if the work is not valid. */
export async function inspect(work: Work, wanted: Focus): Promise<Inspection> {
  const { full, warnings } = await read(work);
  const index = Math.max(0, Math.min(wanted.sheet, sheetsOf(full).length - 1));
  const sheet = await sheetOf(work, full, index);
  const states = statesOf(sheet);
  const state = wanted.state !== undefined && states.has(wanted.state) ? wanted.state : undefined;
  const focus = { sheet: index, state };
  const { file } = work;
  let shown = sheet ? edited(full, [{ path: sheet.path, value: sheet.full }]) : full;
  let [preview, editPath] = [file, sheet?.path];
  const controls: Control[] = [];

  if (sheet && state !== undefined) {
    const statePath = [...sheet.path, "states", "states", state];
    const overrides = asTree(at(sheet.full, ["states", "states", state, "overrides"]));
    const posed = merged(without(sheet.own, "states"), overrides);
    editPath = [...statePath, "overrides"];
    preview = edited(file, [{ path: sheet.path, value: posed }]);
    // A state that the file lacks has only defaults.
    const blank = await sheet.resolve({ ...posed, states: { states: { [state]: {} } } });
    shown = edited(shown, [
      { path: statePath, value: at(shown, statePath) ?? at(blank, ["states", "states", state]) },
      { path: editPath, value: without(blank, "states") },
    ]);
    const values = { file, shown, erased: null };
    const entry = sheet.schema.properties?.states?.properties?.states?.additionalProperties;
    controls.push(
      ...childrenOf(entry || {}, statePath, values).filter(({ key }) => key !== "overrides"),
      ...childrenOf(sheet.schema, editPath, values).filter(
        ({ key }) => ![...sceneKeys, "states", "base"].includes(key),
      ),
    );
  } else {
    const apart = sheet && sheet.path.length > 0;
    const root = childrenOf(await schemaOf(work.format), [], { file, shown });
    controls.push(...root.filter(({ key }) => !apart || key !== sheet.path[0]));
    if (apart) {
      const values = { file, shown, erased: work.format === "tatter" ? undefined : null };
      controls.push(
        ...childrenOf(sheet.schema, sheet.path, values).filter(
          ({ key }) => !sceneKeys.includes(key),
        ),
      );
    }
  }
  if (editPath) await limitHeight(controls, asTree(at(shown, editPath)));
  const foreign = at(sheet?.full, ["material", "drawdown"]) ? onlyOfPaper : onlyOfCloth;
  const offered = controls.filter(
    ({ key, value }) => value !== undefined || !foreign.includes(key),
  );
  return {
    work,
    focus,
    shown,
    preview,
    controls: offered,
    sheetPath: sheet?.path,
    editPath,
    states,
    warnings,
  };
}

/** The first key of a .paper file's behavior, which playing and its handle move. */
export function progressOf({ work, controls }: Inspection): ControlOf<"number"> | undefined {
  const find = (key: string) => controls.find((control) => control.key === key);
  const behavior = find("behavior");
  if (work.format !== "paper" || behavior?.kind !== "group" || find("deformers")?.value)
    return undefined;
  return behavior.children.find((control) => control.kind === "number");
}
