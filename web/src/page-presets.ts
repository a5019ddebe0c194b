// A page has one thread, so the heaviest presets are coarser there. docs/web.md has the figures.
const coarseDenim = {
  "sheets.0.yarnsPerSpan": [24, 24],
  "solver.newtonIterations": 2,
  "solver.linearIterations": 7,
};

/** What changes in a preset that is named without a file over it. */
export const pageSettings: Partial<Record<string, Record<string, unknown>>> = {
  denim: { ...coarseDenim, "sheets.0.grabs": [] }, // the visitor tears it
  "denim-maul": coarseDenim,
  "pinned-sheet": { "sheet.segments": 16 },
};
