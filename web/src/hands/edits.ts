// What gestures write in a .paper file. Each function is pure, and gives the keys to set.
import type { Settings } from "../source.ts";
import type { Point } from "./pose.ts";

export type Edge = "top" | "right" | "bottom" | "left";

/** On the sheet: u from its left and v from its bottom, each 0 to 1. */
export interface Place {
  readonly u: number;
  readonly v: number;
}

export interface Deformer {
  readonly type: string;
  readonly options: object;
}

/** The keys that are read here, of a file with every default. */
export interface Paper {
  readonly sheet: { readonly width: number; readonly height: number };
  readonly stock: string;
  readonly content: { readonly wash?: { readonly blooms: number; readonly seed: number } };
  readonly deformers?: readonly Deformer[];
  readonly memory: {
    readonly creases: readonly { readonly angle: number; readonly offset: number }[];
  };
  readonly surface: {
    readonly deckle?: { readonly edges: readonly Edge[] };
    readonly perforation?: { readonly edges: "all" | readonly Edge[] };
  };
  readonly physics: string | { readonly type: string; readonly wind?: number };
}

// In u and v.
const cornerReach = 0.26;
const edgeReach = 0.18;
const shortestCrease = 0.12;

const creaseDepth = 16; // degrees
const mostCreases = 4;
const [leastSide, greatestSide] = [0.4, 4]; // what a camera keeps in view, in the file's unit

/** Each edge's outward direction on the screen. */
export const outward: Record<Edge, Point> = {
  top: { x: 0, y: -1 },
  right: { x: 1, y: 0 },
  bottom: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
};

function inset({ u, v }: Place, edge: Edge): number {
  return 0.5 - (u - 0.5) * outward[edge].x + (v - 0.5) * outward[edge].y;
}

export function nearestEdge(place: Place): Edge {
  return (Object.keys(outward) as Edge[]).reduce((a, b) =>
    inset(place, b) < inset(place, a) ? b : a,
  );
}

export function edgeAt(place: Place): Edge | undefined {
  const edge = nearestEdge(place);
  return inset(place, edge) <= edgeReach ? edge : undefined;
}

export function cornerAt(place: Place): string | undefined {
  const [level, side] = [
    place.v < 0.5 ? "bottom" : "top",
    place.u < 0.5 ? "left" : "right",
  ] as const;
  return Math.hypot(inset(place, level), inset(place, side)) <= cornerReach
    ? `${level}-${side}`
    : undefined;
}

export function deckle(paper: Paper, edge: Edge): Settings {
  return { "surface.deckle.edges": [...new Set([...(paper.surface.deckle?.edges ?? []), edge])] };
}

export function rip(paper: Paper, edge: Edge): Settings {
  const edges = paper.surface.perforation?.edges ?? [];
  return {
    "surface.perforation.edges": edges === "all" ? edges : [...new Set([...edges, edge])],
    [`surface.perforation.state.${edge}`]: "torn",
  };
}

export function crease(paper: Paper, from: Place, to: Place): Settings {
  if (Math.hypot(to.u - from.u, to.v - from.v) < shortestCrease) return {};
  const { width, height } = paper.sheet;
  const across = Math.atan2((to.u - from.u) * width, (from.v - to.v) * height);
  const offset =
    (from.u - 0.5) * width * Math.cos(across) + (from.v - 0.5) * height * Math.sin(across);
  const line = { angle: (across * 180) / Math.PI, offset, depth: creaseDepth };
  return { "memory.creases": [...paper.memory.creases, line].slice(-mostCreases) };
}

/** A deformer for each share, 0 to 1, of a fist's work: the newest crease folded, or else a crush. */
export function crush(paper: Paper): (share: number) => Deformer {
  const line = paper.memory.creases.at(-1);
  if (!line) return (share) => ({ type: "crumple", options: { amount: 0.8 * share } });
  // A fold moves what lies beyond its offset, which is the smaller side if the offset is positive.
  const angle = line.offset < 0 ? (line.angle + 180) % 360 : line.angle;
  const hinge = { angle, offset: Math.abs(line.offset), inMaterial: true };
  return (share) => ({ type: "fold", options: { ...hinge, foldAngle: 170 * share } });
}

export function nextStock(paper: Paper, stocks: readonly string[]): Settings {
  return { stock: stocks[(stocks.indexOf(paper.stock) + 1) % stocks.length] };
}

export function addWash({ content: { wash } }: Paper): Settings {
  const blooms = Math.min((wash?.blooms ?? 0) + 3, 24);
  return wash?.blooms === blooms
    ? { "content.wash.seed": (wash.seed + 1) % 100 }
    : { "content.wash.blooms": blooms };
}

export function resize({ sheet: { width, height } }: Paper, factor: number): Settings {
  const least = Math.min(1, leastSide / Math.min(width, height));
  const most = Math.max(1, greatestSide / Math.max(width, height));
  const allowed = Math.min(Math.max(factor, least), most);
  return allowed === 1 ? {} : { "sheet.width": width * allowed, "sheet.height": height * allowed };
}
