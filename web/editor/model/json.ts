// Immutable changes to JSON.

export type Json = null | boolean | number | string | Json[] | Tree;
export interface Tree {
  [key: string]: Json | undefined;
}
export type Path = readonly (string | number)[];

/** An undefined value removes the key, or the item of a list. */
export interface Edit {
  path: Path;
  value: Json | undefined;
}

export const isTree = (value: unknown): value is Tree =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const asTree = (value: unknown): Tree => (isTree(value) ? value : {});

export const same = (a: unknown, b: unknown) => a === b || JSON.stringify(a) === JSON.stringify(b);

export function at(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce(
    (node, key) =>
      typeof node === "object" && node && Object.hasOwn(node, key)
        ? (node as Tree)[key]
        : undefined,
    root,
  );
}

export function without(tree: Tree, ...keys: string[]): Tree {
  return Object.fromEntries(Object.entries(tree).filter(([key]) => !keys.includes(key)));
}

/** What must be written before a key can go inside a value that the file leaves out or abridges. */
function opened(own: Json | undefined, shown: Json | undefined): Json[] | Tree {
  if (typeof own === "object" && own) return own;
  if (Array.isArray(shown)) return shown;
  const keys = asTree(shown);
  const tag = typeof own === "string" ? Object.keys(keys).find((key) => keys[key] === own) : "type";
  return tag && keys[tag] !== undefined ? { [tag]: keys[tag] } : {};
}

function put(own: Json | undefined, shown: Json | undefined, edit: Edit): Json | undefined {
  const [key, ...path] = edit.path;
  if (key === undefined) return edit.value;
  const parent = opened(own, shown);
  const child = put(at(parent, [key]), at(shown, [key]), { ...edit, path });
  if (Array.isArray(parent))
    return parent.toSpliced(+key, 1, ...(child === undefined ? [] : [child]));
  return child === undefined ? without(parent, String(key)) : { ...parent, [key]: child };
}

/** `shown` is the same file with its defaults. */
export function edited(file: Tree, edits: readonly Edit[], shown: Tree = {}): Tree {
  return edits.reduce((result, edit) => asTree(put(result, shown, edit)), file);
}

const ofOneType = (a: Tree, b: Tree) => b.type === undefined || a.type === b.type;

/** Merges as a state's overrides do. */
export function merged(base: Tree, over: Tree): Tree {
  const entries = Object.entries({ ...base, ...over }).flatMap(([key, value]) => {
    const [under, top] = [base[key], over[key]];
    if (top === null) return [];
    const joins = isTree(under) && isTree(top) && ofOneType(under, top);
    return [[key, joins ? merged(under, top) : value] as const];
  });
  return Object.fromEntries(entries);
}

export function changesBetween(
  before: Json | undefined,
  after: Json | undefined,
  path: Path = [],
): Edit[] {
  if (same(before, after)) return [];
  if (!isTree(before) || !isTree(after) || !ofOneType(before, after))
    return [{ path, value: after }];
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    changesBetween(before[key], after[key], [...path, key]),
  );
}
