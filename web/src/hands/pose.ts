// What one frame's landmarks say about a hand or a mouth. Indices are MediaPipe's.

/** In heights of the picture, from its top left as a mirror shows it. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Landmark extends Point {
  readonly z: number;
}

export type Pose = "none" | "pinch" | "point" | "fist" | "palm";

export interface HandShape {
  readonly pose: Pose;
  /** From the wrist to the middle knuckle: the unit of every threshold. */
  readonly palm: number;
  readonly center: Point;
  /** Between thumb and index finger, or the index finger's tip while it points. */
  readonly tip: Point;
  /** The side that shows: 1 or -1, and 0 for a hand seen edge on. */
  readonly side: number;
}

const handLandmarks = 21;
const [wrist, thumbTip, indexKnuckle, indexTip, middleKnuckle, littleKnuckle] = [0, 4, 5, 8, 9, 17];
const fingertips = [8, 12, 16, 20];
const mouthCorners = [61, 291] as const;
const eyeCorners = [33, 263] as const;

// In palm lengths.
const pinchCloses = 0.45;
const pinchOpens = 0.7;
// In a fist the thumb also lies on the index finger, whose tip is then this near the wrist.
const tucked = 1.1;

const nowhere: Landmark = { x: NaN, y: NaN, z: NaN };

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

function span(marks: readonly Landmark[], from: number, to: number): number {
  const [a, b] = [marks[from] ?? nowhere, marks[to] ?? nowhere];
  return Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

function poseOf(marks: readonly Landmark[], palm: number, pinching: boolean): Pose {
  const gap = span(marks, thumbTip, indexTip) / palm;
  if (pinching && gap <= pinchOpens) return "pinch";
  if (gap < pinchCloses && span(marks, wrist, indexTip) > tucked * palm) return "pinch";
  // How far each tip reaches beyond its finger's middle joint.
  const reach = fingertips.map((tip) => span(marks, wrist, tip) / span(marks, wrist, tip - 2));
  const straight = reach.map((ratio) => ratio > 1.15);
  const curled = reach.map((ratio) => ratio < 1);
  if (curled.every(Boolean)) return "fist";
  if (straight.every(Boolean)) return "palm";
  return straight[0] && curled.slice(1).every(Boolean) ? "point" : "none";
}

/** Undefined if the landmarks are not those of a hand. A closed pinch opens later than it closed. */
export function handShape(marks: readonly Landmark[], pinching: boolean): HandShape | undefined {
  const palm = span(marks, wrist, middleKnuckle);
  const finite = marks.every(({ x, y, z }) => Number.isFinite(x + y + z));
  if (marks.length !== handLandmarks || !finite || palm === 0) return undefined;
  const at = (index: number): Landmark => marks[index] ?? nowhere;
  const [base, index, little] = [at(wrist), at(indexKnuckle), at(littleKnuckle)];
  const area = (index.x - base.x) * (little.y - base.y) - (index.y - base.y) * (little.x - base.x);
  const pose = poseOf(marks, palm, pinching);
  return {
    pose,
    palm,
    center: between(base, at(middleKnuckle), 0.5),
    tip: between(at(indexTip), at(thumbTip), pose === "point" ? 0 : 0.5),
    side: Math.abs(area) > 0.2 * palm * palm ? Math.sign(area) : 0,
  };
}

/** The mouth's width over that of the eyes, which holds at any distance and turn of the head. */
export function mouthWidth(face: readonly Landmark[]): number | undefined {
  const width = span(face, ...mouthCorners) / span(face, ...eyeCorners);
  return Number.isFinite(width) ? width : undefined;
}
