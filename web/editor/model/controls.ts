// Controls, made from a schema and a file.
import { asTree, at, type Edit, isTree, type Json, type Path } from "./json.ts";
import { pictureKeys } from "./pictures.ts";
import type { Range } from "./range.ts";
import {
  freshOf,
  isNumber,
  isVector,
  labelOf,
  rangeOf,
  type Schema,
  variantOf,
  wordsOf,
} from "./schema.ts";

type Kind =
  | { kind: "number"; range: Range }
  | { kind: "vector"; range: Range; length: number }
  /** Each option has the value that choosing it writes. */
  | { kind: "choice"; options: Map<string, Json | undefined>; chosen: string }
  | { kind: "flags"; options: string[] }
  | { kind: "toggle" | "text" | "color" | "picture" | "json" }
  /** With no value it is not in the file, and `fresh` adds it. */
  | { kind: "group"; children: Control[]; fresh: Json }
  /** `fresh` is a new item, if there is room. `emptied` is written when the last one goes. */
  | { kind: "list"; children: Control[]; fresh?: Json; emptied?: Json };

export type Control = Kind & {
  path: Path;
  key: string;
  label: string;
  help: string;
  unit: string;
  /** What is in effect. Undefined if the engine chooses. */
  value: Json | undefined;
  /** The file has it, so it can be reset. */
  given: boolean;
};

export type ControlOf<K extends Control["kind"]> = Control & { kind: K };

export interface Values {
  file: Json;
  /** The file with every default. */
  shown: Json;
  /** What takes a key away: null where the file's keys are merged over others. */
  erased?: null;
}

/** Longer lists are edited as text. */
const mostItems = 24;
/** These have a second spelling, or belong to only some materials. */
const onlyIfPresent = ["warp", "weft", "weave", "draft"];

function numberKind(schema: Schema, outer: Schema, value: Json | undefined): Kind {
  const numbers = [value].flat().filter((item) => typeof item === "number");
  const range = rangeOf(schema.items ?? schema, wordsOf(outer).unit, outer.default, numbers);
  return schema.items
    ? { kind: "vector", range, length: schema.minItems ?? 0 }
    : { kind: "number", range };
}

function textKind(schema: Schema, key: string): Kind {
  if (pictureKeys.includes(key)) return { kind: "picture" };
  const hex = typeof schema.default === "string" && schema.default.startsWith("#");
  return { kind: hex || /^colors?$/.test(key) ? "color" : "text" };
}

function choiceKind(names: string[], value: Json | undefined, optional: boolean): Kind {
  const options = new Map<string, Json | undefined>(optional ? [["", undefined]] : []);
  const chosen = typeof value === "string" ? value : "";
  for (const name of [...names, chosen].filter(Boolean)) options.set(name, name);
  return { kind: "choice", options, chosen };
}

/** Another type keeps the keys that all types share. */
function typeControl(
  schema: Schema,
  words: string[] | undefined,
  path: Path,
  values: Values,
): Control {
  const [own, value] = [at(values.file, path), at(values.shown, path)];
  const type = isTree(value) ? value.type : value;
  const chosen = typeof type === "string" ? type : "";
  const shared = Object.entries(asTree(own)).filter(([key]) => schema.properties?.[key]);
  const options = new Map<string, Json | undefined>();
  for (const name of words ?? schema.properties?.type?.enum ?? []) {
    options.set(
      name,
      name === chosen ? own : words ? name : { ...Object.fromEntries(shared), type: name },
    );
  }
  const help = wordsOf(variantOf(schema, type) ?? {}).help;
  return {
    kind: "choice",
    options,
    chosen,
    path,
    key: "type",
    label: "Type",
    help,
    unit: "",
    value: own,
    given: false,
  };
}

export function childrenOf(schema: Schema, path: Path, values: Values): Control[] {
  const shown = asTree(at(values.shown, path));
  const properties = { ...variantOf(schema, shown.type)?.properties, ...schema.properties };
  return Object.entries(properties).flatMap(([key, child]) => {
    // The engine fills in every default that applies.
    const applies =
      shown[key] !== undefined || (child.default === undefined && !onlyIfPresent.includes(key));
    const isMap = isTree(child.additionalProperties) && !child.properties;
    const isFixed =
      child.const !== undefined || key.startsWith("$") || (key === "type" && schema.oneOf);
    return applies && !isMap && !isFixed ? [controlOf(child, [...path, key], values)] : [];
  });
}

function groupKind(schema: Schema, words: string[] | undefined, path: Path, values: Values): Kind {
  const value = at(values.shown, path);
  const children = isTree(value) ? childrenOf(schema, path, values) : [];
  if (schema.oneOf && value) children.unshift(typeControl(schema, words, path, values));
  return { kind: "group", children, fresh: freshOf(schema) };
}

function listKind(schema: Schema, items: Schema, path: Path, values: Values): Kind {
  const value = at(values.shown, path);
  if (items.enum) return { kind: "flags", options: items.enum };
  const list = Array.isArray(value) ? value : [];
  if (list.length > mostItems || items.pattern) return { kind: "json" };
  return {
    kind: "list",
    children: list.map((_, index) => controlOf(items, [...path, index], values)),
    fresh:
      list.length < (schema.maxItems ?? Infinity) ? (list.at(-1) ?? freshOf(items)) : undefined,
    emptied: schema.default === undefined ? values.erased : [],
  };
}

function kindOf(outer: Schema, key: string, path: Path, values: Values): Kind {
  const value = at(values.shown, path);
  const forms = outer.anyOf ?? [outer];
  const number = forms.find(isNumber);
  const list = forms.find((form) => form.items);
  const object = forms.find((form) => form.properties);
  const words = forms.find((form) => form.enum)?.enum;
  if (number && !Array.isArray(value)) return numberKind(number, outer, value);
  if (list && isVector(list)) return numberKind(list, outer, value);
  if (list?.items) return listKind(list, list.items, path, values);
  if (object && (object.oneOf ?? typeof value !== "string"))
    return groupKind(object, words, path, values);
  if (words) return choiceKind(words, value, outer.default === undefined);
  if (outer.type === "string") return textKind(outer, key);
  return { kind: outer.type === "boolean" ? "toggle" : "json" };
}

export function controlOf(schema: Schema, path: Path, values: Values): Control {
  const [last = "", key] = [path.at(-1), path.findLast((step) => typeof step === "string") ?? ""];
  return {
    ...kindOf(schema, key, path, values),
    ...wordsOf(schema),
    path,
    key,
    label:
      typeof last === "number" ? `${labelOf(key).replace(/s$/, "")} ${last + 1}` : labelOf(key),
    value: at(values.shown, path),
    given: at(values.file, path) !== undefined,
  };
}

export const flattened = (controls: readonly Control[]): Control[] =>
  controls.flatMap((control) => [
    control,
    ...("children" in control ? flattened(control.children) : []),
  ]);

/** A word such as "all" stands for every flag. */
export const raisedOf = ({ value, options }: ControlOf<"flags">): Json[] =>
  Array.isArray(value) ? value : value ? options : [];

export function removal(list: ControlOf<"list">, item: Control): Edit {
  return list.children.length > 1
    ? { path: item.path, value: undefined }
    : { path: list.path, value: list.emptied };
}
