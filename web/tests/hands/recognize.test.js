import assert from "node:assert/strict";
import test from "node:test";
import { noHands, recognize } from "../../src/hands/recognize.ts";
import { during, face, hand, hold, move, rate, seeded } from "./synthetic.js";

const middle = { x: 0.6, y: 0.5 };

function watch(...parts) {
  let state = noHands;
  return parts.flat().flatMap((picture, frame) => {
    const [next, gestures] = recognize(state, { ...picture, time: frame / rate });
    state = next;
    return gestures.map((gesture) => ({ ...gesture, frame }));
  });
}

const marked = (gestures) => gestures.filter(({ type }) => type !== "drag" && type !== "pucker");
const timeline = (gestures) => marked(gestures).map(({ type, frame }) => `${type}@${frame}`);
const types = (gestures) => marked(gestures).map(({ type }) => type);

test("a pose counts in its third picture, and a release in its first", () => {
  assert.deepEqual(timeline(watch(hold(5, "pinch", middle), hold(1, "rest", middle))), [
    "pinch@2",
    "release@5",
  ]);
  assert.deepEqual(
    types(watch(hold(4, "rest", middle), hold(2, "pinch", middle), hold(4, "rest", middle))),
    [],
  );
});

test("a pinch closes under 0.45 palm lengths, and opens over 0.7", () => {
  const gaps = [0.6, 0.46, 0.44, 0.69, 0.71];
  const gestures = watch(...gaps.map((gap) => hold(4, "pinch", middle, { gap })));
  assert.deepEqual(timeline(gestures), ["pinch@10", "release@16"]);
});

test("poses are known at any distance, roll and slant, through jitter", () => {
  const dice = seeded(8);
  for (let trial = 0; trial < 300; trial++) {
    const pose = ["pinch", "fist", "palm", "point", "rest"][trial % 5];
    const options = { palm: 0.05 + 0.25 * dice(), roll: 6.3 * dice(), turn: 1.6 * dice() - 0.8 };
    const jitter = (value) => value + 0.04 * options.palm * (dice() - 0.5);
    const pictures = during(30, () =>
      hand(pose, middle, options).map(({ x, y, z }) => ({
        x: jitter(x),
        y: jitter(y),
        z: jitter(z),
      })),
    );
    const expected = { pinch: ["pinch", "release"], point: ["stroke"], rest: [] }[pose] ?? [pose];
    assert.deepEqual(
      types(watch(pictures, { hands: [] })),
      expected,
      JSON.stringify({ pose, ...options }),
    );
  }
});

test("hands keep their identity when the tracker swaps them", () => {
  const both = [hand("pinch", { x: 0.3, y: 0.5 }), hand("pinch", { x: 0.9, y: 0.5 })];
  const gestures = watch(
    Array.from({ length: 9 }, (_, i) => ({ hands: i % 2 ? both.toReversed() : both })),
  );
  assert.deepEqual(types(gestures), ["pinch", "pinch"]);
  for (const { hand, at } of gestures.filter(({ type }) => type === "drag")) {
    assert.ok(Math.abs(at.x - [0.3, 0.9][hand]) < 0.01);
  }
});

test("a flick is fast, happens once, and is not a hand coming into view", () => {
  const far = { x: 1.1, y: 0.5 };
  assert.deepEqual(types(watch(hold(30, "rest", middle), move(30, "rest", middle, far))), []);
  assert.deepEqual(types(watch(hold(30, "rest", middle), move(6, "rest", middle, far))), ["flick"]);
  assert.deepEqual(types(watch(move(6, "rest", middle, far))), []);
});

test("two pinches rip once, when they are 1.5 palms farther apart", () => {
  const pull = (palms) =>
    watch(
      [0, 0.5, 1].flatMap((part) =>
        during(10, (share) => {
          const x = 0.7 + 0.12 * palms * Math.min(1, Math.max(0, 2 * part - 1 + share));
          return [hand("pinch", { x: 0.4, y: 0.5 }), hand("pinch", { x, y: 0.5 })];
        }),
      ),
    ).filter(({ type }) => type === "rip");
  assert.equal(pull(1.4).length, 0);
  assert.deepEqual(
    pull(1.6).map(({ hand }) => hand),
    [1],
  );
  assert.equal(pull(4).length, 1);
});

test("a pucker is judged against each mouth's own width", () => {
  for (const resting of [0.48, 0.66]) {
    const amounts = watch(
      during(30, (share) => ({ hands: [], face: face(resting, 0.1 + 0.1 * share) })),
      during(30, () => ({ hands: [], face: face(0.75 * resting) })),
      { hands: [] },
    ).map(({ amount }) => amount);
    assert.deepEqual(amounts, [...Array(30).fill(0), ...Array(30).fill(1), 0]);
  }
});

test("it is pure, every pinch is released, and rubbish does no harm", () => {
  const dice = seeded(3);
  const freeze = (value) => {
    for (const part of Object.values(value)) if (part && typeof part === "object") freeze(part);
    return Object.freeze(value);
  };
  let state = noHands;
  let hands = [];
  const held = new Set();
  let pinches = 0;
  for (let frame = 0; frame <= 3000; frame++) {
    if (dice() < 0.2) {
      const any = () =>
        hand(["pinch", "palm", "point", "fist"][Math.floor(4 * dice())], { x: dice(), y: dice() });
      const rubbish = [
        [],
        any().map(() => ({ x: NaN, y: 0, z: 0 })),
        any().map(() => ({ x: 1, y: 1, z: 1 })),
      ];
      hands = [any(), any(), ...rubbish].filter(() => dice() < 0.6);
    }
    const picture = freeze({ time: frame / rate, hands: frame < 3000 ? hands : [] });
    const [next, gestures] = recognize(freeze(state), picture);
    assert.deepEqual(recognize(state, picture), [next, gestures]);
    assert.doesNotMatch(JSON.stringify(gestures), /null/);
    for (const { type, hand } of gestures) {
      if (type === "pinch") pinches += held.add(hand).size > 0;
      if (type === "drag") assert.ok(held.has(hand));
      if (type === "release") assert.ok(held.delete(hand));
    }
    state = next;
  }
  assert.ok(pinches > 50);
  assert.equal(held.size, 0);
});
