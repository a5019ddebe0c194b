// Finds each preset's picture in the contact sheets that scripts/gallery makes.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/folders.ts";

/** By preset: a file of docs, and x, y, width and height in it. */
export type Tiles = Partial<Record<string, { sheet: string; box: number[] }>>;

export function tiles(): Tiles {
  const text = (name: string) => readFileSync(join(root, "scripts", name), "utf8");
  const [margin, caption] =
    /margin=(\d+) caption=(\d+)/.exec(text("gallery"))?.slice(1).map(Number) ?? [];
  if (!margin || !caption)
    throw new Error("scripts/gallery no longer states its margin and caption");
  const found: Tiles = {};
  for (const block of text("gallery.txt")
    .split(/^sheet /m)
    .slice(1)) {
    const [heading = "", ...rows] = block.split("\n").filter((row) => /^\w/.test(row));
    const [name, columns, size = ""] = heading.split(/\s+/);
    const [width = 0, height = 0] = size.split("x").map(Number);
    const sheet = `gallery-${name ?? ""}.jpg`;
    if (!existsSync(join(root, "docs", sheet))) continue;
    rows.forEach((row, index) => {
      const x = margin + (index % Number(columns)) * (width + margin);
      const y = margin + Math.floor(index / Number(columns)) * (height + caption + margin);
      found[row.split(/\s/)[0] ?? ""] = { sheet, box: [x, y, width, height] };
    });
  }
  return found;
}
