// What a screen reader is given in place of the picture.

/** The keys of a face's content that hold words, in the order in which they are printed. */
const wordKeys = ["alt", "store", "address", "title", "text", "body", "note"];

type Tree = Record<string, unknown>;
const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null;

function wordsOfContent(content: unknown): unknown[] {
  if (!isTree(content)) return [];
  const items = Array.isArray(content.items) ? (content.items as Tree[]) : [];
  return [
    ...wordKeys.map((key) => content[key]),
    ...items.map((item) => Object.values(item).join(" ")),
    content.footer,
    ...wordsOfContent(content.back),
  ];
}

function wordsOf(tree: unknown): unknown[] {
  if (!isTree(tree)) return [];
  return Object.entries(tree).flatMap(([key, value]) => {
    if (key === "content") return wordsOfContent(value);
    if (key === "text") return [value]; // a stage's, which its banners share out
    return key === "states" || key === "keyframes" ? [] : wordsOf(value);
  });
}

/** The paragraphs on a file's sheets. */
export function paragraphsOf(file: object): string[] {
  const texts = wordsOf(file).filter((text) => typeof text === "string");
  return texts.flatMap((text) => text.split(/\n\s*\n/)).filter((text) => text.trim());
}
