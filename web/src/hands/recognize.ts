// Gestures from landmarks over time, as a pure function. It knows nothing of cameras or sheets.
import { between, distance, handShape, mouthWidth } from "./pose.ts";
import type { HandShape, Landmark, Point, Pose } from "./pose.ts";

export interface Frame {
  /** In seconds. */
  readonly time: number;
  readonly hands: readonly (readonly Landmark[])[];
  readonly face?: readonly Landmark[] | undefined;
}

export type Gesture =
  | { readonly type: "pinch"; readonly hand: number; readonly at: Point }
  /** `moved` and `lift`, which is upward or toward the camera, are palm lengths since the pinch. */
  | {
      readonly type: "drag";
      readonly hand: number;
      readonly at: Point;
      readonly moved: Point;
      readonly lift: number;
    }
  | { readonly type: "release"; readonly hand: number; readonly at: Point }
  | { readonly type: "stroke"; readonly path: readonly Point[] }
  | { readonly type: "fist" | "palm" | "turn" }
  | { readonly type: "flick"; readonly hand: number; readonly holding: boolean }
  /** `hand` is the one that has moved farther. */
  | { readonly type: "rip"; readonly hand: number }
  /** Two palms have moved apart by this factor since the last such gesture. */
  | { readonly type: "spread"; readonly factor: number }
  /** From 0 to 1, in each frame. */
  | { readonly type: "pucker"; readonly amount: number };

export interface Hand {
  readonly id: number;
  /** The pose that has lasted long enough to count. */
  readonly pose: Pose;
  /** The fingertips, with their jitter smoothed. */
  readonly at: Point;
  readonly shape: HandShape;
  readonly frames: number; // for which `shape.pose` has lasted
  readonly began: { readonly at: Point; readonly palm: number };
  readonly side: number;
  readonly path: readonly Point[];
  readonly flicked: number; // when
}

export interface Recognition {
  readonly time: number;
  readonly hands: readonly Hand[];
  readonly nextId: number;
  /** Two hands in one pose, and how far apart they were when last counted. */
  readonly pair?: { readonly pose: Pose; readonly apart: number } | undefined;
  readonly restingMouth?: number | undefined;
}

export const noHands: Recognition = { time: -Infinity, hands: [], nextId: 0 };

const framesToCount = 3;
const ripsAt = 1.5; // palm lengths
const flickSpeed = 14; // palm lengths a second: about 1.3 m/s
const flickPause = 0.7; // s
const farthestJump = 4; // palm lengths between frames, beyond which it is another hand
const spreadStep = 1.04;
const longestPath = 600; // points

function begin(id: number, shape: HandShape, time: number): Hand {
  const began = { at: shape.tip, palm: shape.palm };
  // A hand that sweeps into view is not a flick.
  return {
    id,
    pose: "none",
    at: shape.tip,
    shape,
    frames: 1,
    began,
    side: 0,
    path: [],
    flicked: time,
  };
}

// A low-pass filter whose cutoff rises with speed: Casiez, Roussel and Vogel's 1-euro filter.
function smoothed(from: Point, shape: HandShape, seconds: number): Point {
  const cutoff = 1.5 + (2 * distance(from, shape.tip)) / shape.palm / seconds; // Hz
  return between(from, shape.tip, 1 - Math.exp(-2 * Math.PI * cutoff * seconds));
}

function leave(hand: Hand, gestures: Gesture[]): void {
  if (hand.pose === "pinch") gestures.push({ type: "release", hand: hand.id, at: hand.at });
  if (hand.pose === "point") gestures.push({ type: "stroke", path: hand.path });
}

function enter(hand: Hand, pose: Pose, gestures: Gesture[]): Hand {
  const at = hand.shape.tip;
  if (pose === "pinch") gestures.push({ type: "pinch", hand: hand.id, at });
  if (pose === "fist" || pose === "palm") gestures.push({ type: pose });
  return {
    ...hand,
    pose,
    at,
    began: { at, palm: hand.shape.palm },
    side: hand.shape.side,
    path: [at],
  };
}

function hold(hand: Hand, gestures: Gesture[]): Hand {
  const { id, pose, at, began, shape } = hand;
  if (pose === "pinch") {
    const moved = { x: (at.x - began.at.x) / began.palm, y: (at.y - began.at.y) / began.palm };
    // A hand is some five palms from the camera, so it looks a fifth larger for each that it nears.
    const nearer = 5 * (1 - began.palm / shape.palm);
    gestures.push({ type: "drag", hand: id, at, moved, lift: Math.max(0, -moved.y, nearer) });
  }
  if (pose !== shape.pose) return hand;
  if (pose === "point") return { ...hand, path: [...hand.path, at].slice(-longestPath) };
  if (pose !== "palm" || shape.side === 0) return hand;
  if (shape.side === -hand.side) gestures.push({ type: "turn" });
  return { ...hand, side: shape.side };
}

function follow(
  old: Hand,
  shape: HandShape,
  time: number,
  seconds: number,
  gestures: Gesture[],
): Hand {
  const frames = shape.pose === old.shape.pose ? old.frames + 1 : 1;
  let hand: Hand = { ...old, shape, frames, at: smoothed(old.at, shape, seconds) };
  if (old.pose === "pinch" && shape.pose !== "pinch") {
    leave(old, gestures);
    hand = { ...hand, pose: "none" };
  } else if (shape.pose !== old.pose && frames >= framesToCount) {
    leave(old, gestures);
    hand = enter(hand, shape.pose, gestures);
  } else {
    hand = hold(hand, gestures);
  }
  const speed = distance(old.shape.center, shape.center) / shape.palm / seconds;
  if (speed < flickSpeed || time - old.flicked < flickPause || hand.pose === "point") return hand;
  gestures.push({ type: "flick", hand: hand.id, holding: old.pose === "pinch" });
  return { ...hand, flicked: time };
}

// The tracker lists hands in any order, so each goes on from the nearest of the last frame.
function followAll(before: Recognition, frame: Frame, gestures: Gesture[]): Hand[] {
  const seen = new Set(frame.hands);
  const lost = new Set(before.hands);
  const matches = before.hands
    .flatMap((hand) =>
      frame.hands.flatMap((marks) => {
        const shape = handShape(marks, hand.pose === "pinch");
        if (!shape) return [];
        return [
          { hand, marks, shape, jump: distance(shape.center, hand.shape.center) / shape.palm },
        ];
      }),
    )
    .sort((a, b) => a.jump - b.jump);
  const hands: Hand[] = [];
  for (const { hand, marks, shape, jump } of matches) {
    if (jump > farthestJump || !lost.has(hand) || !seen.delete(marks)) continue;
    lost.delete(hand);
    hands.push(follow(hand, shape, frame.time, frame.time - before.time, gestures));
  }
  for (const hand of lost) leave(hand, gestures);
  let id = before.nextId;
  for (const marks of seen) {
    const shape = handShape(marks, false);
    if (shape) hands.push(begin(id++, shape, frame.time));
  }
  return hands.sort((a, b) => a.id - b.id);
}

function followPair(
  old: Recognition["pair"],
  [a, b]: readonly Hand[],
  gestures: Gesture[],
): Recognition["pair"] {
  if (!a || a.pose !== b?.pose) return undefined;
  const { pose } = a;
  const apart = pose === "pinch" ? distance(a.at, b.at) : distance(a.shape.center, b.shape.center);
  if (old?.pose !== pose) return { pose, apart };
  if (pose === "pinch" && apart - old.apart >= (ripsAt * (a.shape.palm + b.shape.palm)) / 2) {
    const travel = (hand: Hand): number => distance(hand.at, hand.began.at);
    gestures.push({ type: "rip", hand: (travel(a) > travel(b) ? a : b).id });
    return { pose, apart: Infinity }; // once for each pair of pinches
  }
  const factor = apart / old.apart;
  if (pose !== "palm" || Math.max(factor, 1 / factor) < spreadStep) return old;
  if (factor > 0 && factor < Infinity) gestures.push({ type: "spread", factor });
  return { pose, apart };
}

// Mouths differ, so a pucker is judged against the width that this one usually has.
function followMouth(before: Recognition, frame: Frame, gestures: Gesture[]): number | undefined {
  const width = frame.face && mouthWidth(frame.face);
  if (width === undefined) {
    gestures.push({ type: "pucker", amount: 0 });
    return before.restingMouth;
  }
  const resting = before.restingMouth ?? width;
  const amount = Math.min(Math.max((0.9 - width / resting) / 0.12, 0), 1);
  gestures.push({ type: "pucker", amount });
  const memory = amount > 0 ? 60 : 10; // s; a smile or a long breath must not become the rest
  return resting + (width - resting) * (1 - Math.exp((before.time - frame.time) / memory));
}

/** Start from `noHands`. A frame that is not later than the last changes nothing. */
export function recognize(before: Recognition, frame: Frame): [Recognition, Gesture[]] {
  if (!(frame.time > before.time)) return [before, []];
  const gestures: Gesture[] = [];
  const hands = followAll(before, frame, gestures);
  const after = {
    time: frame.time,
    hands,
    nextId: Math.max(before.nextId, ...hands.map(({ id }) => id + 1)),
    pair: followPair(before.pair, hands, gestures),
    restingMouth: followMouth(before, frame, gestures),
  };
  return [after, gestures];
}
