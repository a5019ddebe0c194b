// The status line: which gesture drives what is on screen.
import type { SheetInfo } from "tatter";
import type { Act } from "tatter/hands";
import type { Inspection } from "./inspect.ts";
import { at } from "./json.ts";

/** What the engine says of the sheet on screen. */
export interface Subject {
  kind?: SheetInfo["kind"];
  hasHandle: boolean;
}

export function hintOf(
  { work, focus, shown, sheetPath = [] }: Inspection,
  { kind, hasHandle }: Subject,
): string {
  const sheet = at(shown, sheetPath);
  const hasStates = at(sheet, ["states"]) !== undefined;
  if (focus.state !== undefined)
    return `Changes go to the state “${focus.state}”. Choose Base to try it.`;
  if (work.format === "stage") {
    if (shown.progress !== null) return "The Progress control sets the walk.";
    return at(shown, ["motion", "steerable"])
      ? "Drag or scroll to walk, or click a banner."
      : "Play to walk.";
  }
  if (work.mode === "field")
    return hasStates ? "Hover over a sheet, or drag it away." : "Drag a sheet to turn the field.";
  if (kind === "strip") return "Scroll to unroll, or pull the paper.";
  if (kind === "cloth") return "Drag the cloth to pull it. Pull hard to tear it.";
  if (kind === "paper") return "Drag the paper to pull it.";
  if (hasStates) return "Hover, press, or drag the sheet away.";
  if (hasHandle) return "Drag the handle to move the paper.";
  const behavior = at(sheet, ["deformers"]) ? undefined : at(sheet, ["behavior", "type"]);
  if (behavior === "carry") return "Drag the sheet to carry it.";
  return behavior ? "Play or scrub to move the paper." : "Shape the sheet with the controls.";
}

export const actWords: Record<Act, string> = {
  grab: "Pinch: holding the sheet.",
  peel: "Pinch a corner and lift: peeling.",
  deckle: "Pinch an edge and pull: torn.",
  crease: "Point and draw: creased.",
  fold: "Fist: folding along the crease.",
  crumple: "Fist: crumpling.",
  smooth: "Open palm: smoothing.",
  stock: "Turn the palm: another stock.",
  wash: "Flick: a wash of colour.",
  throw: "Flick while holding: thrown.",
  rip: "Two pinches apart: ripped.",
  resize: "Two palms apart: resizing.",
  blow: "Pucker: blowing.",
};
