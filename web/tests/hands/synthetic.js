// Landmarks of a jointed model hand and of a face, as a tracker would give them.

const bones = [0.45, 0.27, 0.22]; // of a finger, in palm lengths
const knuckles = [
  [-0.25, 0.95],
  [0, 1],
  [0.22, 0.93],
  [0.42, 0.8],
];
// Radians at each joint, for the index finger and for the others.
const bends = {
  palm: [0.05, 0.05],
  fist: [1.4, 1.4],
  point: [0.05, 1.4],
  pinch: [0.65, 0.3],
  rest: [0.75, 0.75],
};

function finger([x, y], bend) {
  const joints = [[x, y, 0]];
  for (const [k, bone] of bones.entries()) {
    const [, up, out] = joints[k];
    joints.push([x, up + bone * Math.cos((k + 1) * bend), out - bone * Math.sin((k + 1) * bend)]);
  }
  return joints;
}

/** `at` is the index finger's tip. `turn` is about the forearm and `roll` in the picture, in radians. */
export function hand(pose, at, { palm = 0.12, gap = 0.1, turn = 0, roll = 0 } = {}) {
  const fingers = knuckles.map((knuckle, i) => finger(knuckle, bends[pose][Math.min(i, 1)]));
  const tip = fingers[0][3];
  // In a fist, too, the thumb lies on the index finger.
  const thumbTip = ["pinch", "fist"].includes(pose)
    ? [tip[0], tip[1], tip[2] + gap]
    : [-0.9, 0.7, -0.1];
  const thumb = [1, 2, 3, 4].map((k) => thumbTip.map((value) => (value * k) / 4));
  const placed = [[0, 0, 0], ...thumb, ...fingers.flat()].map(([x, y, z]) => {
    const across = x * Math.cos(turn) + z * Math.sin(turn);
    return {
      x: palm * (across * Math.cos(roll) - y * Math.sin(roll)),
      y: -palm * (across * Math.sin(roll) + y * Math.cos(roll)),
      z: palm * (z * Math.cos(turn) - x * Math.sin(turn)),
    };
  });
  return placed.map(({ x, y, z }) => ({ x: x - placed[8].x + at.x, y: y - placed[8].y + at.y, z }));
}

/** `mouth` is in widths of the eyes. */
export function face(mouth, eyes = 0.15) {
  const marks = Array.from({ length: 468 }, () => ({ x: 0.6, y: 0.3, z: 0 }));
  for (const [index, x, y] of [
    [33, -0.5, 0],
    [263, 0.5, 0],
    [61, -mouth / 2, 0.8],
    [291, mouth / 2, 0.8],
  ]) {
    marks[index] = { x: 0.6 + eyes * x, y: 0.3 + eyes * y, z: 0 };
  }
  return marks;
}

export const rate = 30; // pictures a second

/** So many pictures, each made from the share of them that has gone by: one hand or a list of them. */
export function during(count, make) {
  return Array.from({ length: count }, (_, i) => {
    const made = make(count > 1 ? i / (count - 1) : 1);
    return Array.isArray(made) ? { hands: made[0]?.x === undefined ? made : [made] } : made;
  });
}

export const hold = (count, pose, at, options) => during(count, () => hand(pose, at, options));

export const mix = (a, b, share) => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

export const move = (count, pose, from, to) =>
  during(count, (share) => hand(pose, mix(from, to, share)));

export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
