// Pictures are kept beside a file, so that an edit, its undoing and its storing never copy them.
import { asTree, isTree, type Json, type Tree } from "./json.ts";

/** By the name that the file uses. */
export type Pictures = Record<string, Blob>;

export const pictureKeys = ["src", "image", "images", "mask"];
export const pictureTypes = ["image/png", "image/jpeg", "image/webp"];

/** Such a name is written out as a data URI. Any other is the file's own path. */
const embedded = "embedded:";
export const isEmbedded = (name: string) => name.startsWith(embedded);
export const embeddedName = () => embedded + Math.random().toString(36).slice(2);

/** In a list, one name may become several. */
export function renamePictures(file: Tree, rename: (name: string) => string | string[]): Tree {
  function walk(node: Json, key: string): Json {
    const isName = (item: Json): item is string =>
      typeof item === "string" && pictureKeys.includes(key);
    if (isName(node)) return [rename(node)].flat()[0] ?? node;
    if (Array.isArray(node))
      return node.flatMap((item) => (isName(item) ? rename(item) : [walk(item, key)]));
    if (!isTree(node)) return node;
    return Object.fromEntries(
      Object.entries(node).map(([name, child]) => [name, child && walk(child, name)]),
    );
  }
  return asTree(walk(file, ""));
}

export function pictureNames(file: Tree): string[] {
  const names = new Set<string>();
  renamePictures(file, (name) => {
    names.add(name);
    return name;
  });
  return [...names];
}

const urls = new WeakMap<Blob, string>();

export function urlOf(pictures: Pictures, name: string): string {
  const blob = Object.hasOwn(pictures, name) ? pictures[name] : undefined;
  if (!blob) return name;
  const url = urls.get(blob) ?? URL.createObjectURL(blob);
  urls.set(blob, url);
  return url;
}

export const withUrls = (file: Tree, pictures: Pictures) =>
  renamePictures(file, (name) => urlOf(pictures, name));

export function withNames(file: Tree, pictures: Pictures): Tree {
  const names = new Map(Object.keys(pictures).map((name) => [urlOf(pictures, name), name]));
  return renamePictures(file, (url) => names.get(url) ?? url);
}

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += 8192) {
    text += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  return btoa(text);
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** Takes out the data URIs that `embed` would write back unchanged. */
export function extract(whole: Tree): { file: Tree; pictures: Pictures } {
  const pictures: Pictures = {};
  const file = renamePictures(whole, (uri) => {
    const [head = "", type] = /^data:(image\/[a-z]+);base64,/.exec(uri) ?? [];
    const base64 = uri.slice(head.length);
    if (!type || base64.length % 4 !== 0 || /[^\w+/=]|_|=[^=]|===/.test(base64)) return uri;
    const name = embeddedName();
    pictures[name] = new Blob([fromBase64(base64)], { type });
    return name;
  });
  return { file, pictures };
}

export async function embed(file: Tree, pictures: Pictures): Promise<Tree> {
  const uris = new Map<string, string>();
  for (const name of pictureNames(file).filter(isEmbedded)) {
    const blob = pictures[name];
    if (!blob) continue;
    uris.set(
      name,
      `data:${blob.type};base64,${toBase64(new Uint8Array(await blob.arrayBuffer()))}`,
    );
  }
  return renamePictures(file, (name) => uris.get(name) ?? name);
}
