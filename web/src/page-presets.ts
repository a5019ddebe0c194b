// A page has one thread, so the denim panel is woven more coarsely there. docs/web.md has figures.
const coarse = { "sheets.0.yarnsPerSpan": [24, 18] };

/** What changes in a preset that is named without a file over it. */
export const pageSettings: Partial<Record<string, Record<string, unknown>>> = {
  denim: { ...coarse, "sheets.0.grabs": [] }, // the visitor tears it
  "denim-maul": coarse,
};
