// From landmarks to what becomes of a real sheet, in the engine.
import assert from "node:assert/strict";
import test from "node:test";
import { noHands, Performer, recognize } from "../../dist/hands.js";
import { World } from "../../dist/index.js";
import { during, face, hand, hold, mix, move, rate } from "./synthetic.js";

const hanging = {
  format: "paper",
  file: { sheet: { width: 1, height: 1.4, segments: 10 }, physics: { type: "cloth", wind: 0 } },
};

/** Looks along -z at a picture 0.42 m high, whose point (0.5, 0.5) is the origin. */
async function stage(context, source = hanging) {
  const world = await World.create(source);
  context.after(() => world.dispose());
  const scale = 0.42;
  const ray = (x, y) => ({
    origin: { x: (x - 0.5) * scale, y: (0.5 - y) * scale, z: 1 },
    direction: { x: 0, y: 0, z: -1 },
  });
  const view = { world, ray, pointer: (id, phase, x, y) => world.pointer(id, phase, ray(x, y)) };
  const performer = new Performer(world, ["printer", "kraft"]);
  const { size } = world.sheet();
  const at = (u, v) => ({ x: (u - 0.5) * size.x, y: (v - 0.5) * size.y });
  let [seen, frame] = [noHands, 0];
  return {
    world,
    on: (u, v) => ({ x: 0.5 + at(u, v).x / scale, y: 0.5 - at(u, v).y / scale }),
    probe: (u, v) => world.probe(at(u, v)),
    file: () => world.file({ defaults: true }),
    finish: () => performer.finish(view),
    /** Returns the acts, without repeats. */
    play(...parts) {
      const acts = parts.flat().flatMap((picture) => {
        const [next, gestures] = recognize(seen, { ...picture, time: frame++ / rate });
        seen = next;
        const done = performer.perform(view, gestures, 1 / rate);
        world.update(1 / rate);
        return done;
      });
      return [...new Set(acts)];
    },
  };
}

const away = during(2, () => []);
const near = (value, expected, within) =>
  assert.ok(Math.abs(value - expected) <= within, `${value} is not ${expected}`);
const draw = (from, to) =>
  [hold(3, "point", from), move(8, "point", from, to), hold(8, "point", to), away].flat();

test("a pinch grabs", async (context) => {
  // Paper that could crease would stay up where it was pushed.
  const material = { base: "printer", yieldCurvature: 1e4 };
  const pins = [{ rect: [-0.105, 0.147, 0.105, 0.147] }];
  const file = { tatter: 1, sheets: [{ size: [0.21, 0.294], grid: [9, 11], material, pins }] };
  const { play, on, probe } = await stage(context, { format: "tatter", file });
  assert.deepEqual(
    play(
      hold(4, "pinch", on(0.5, 0.3)),
      move(12, "pinch", on(0.5, 0.3), on(0.5, 0.6)),
      hold(10, "pinch", on(0.5, 0.6)),
    ),
    ["grab"],
  );
  near(probe(0.5, 0.3).y, 0.1 * 0.294, 0.02);
  play(during(40, () => []));
  assert.ok(probe(0.5, 0.3).y < -0.02);
});

test("a corner that is lifted peels, and springs back", async (context) => {
  const { play, on, probe, file } = await stage(context);
  assert.deepEqual(
    play(hold(4, "pinch", on(0.9, 0.1)), move(20, "pinch", on(0.9, 0.1), on(0.9, 0.45))),
    ["grab", "peel"],
  );
  assert.equal(file().deformers[0].options.corner, "bottom-right");
  assert.ok(probe(1, 0).z - probe(0, 0).z > 0.02);
  play(during(15, () => []));
  assert.equal(file().deformers, undefined);
});

test("an edge that is pulled outward gets a deckle", async (context) => {
  const { play, on, file } = await stage(context);
  assert.deepEqual(
    play(hold(4, "pinch", on(0.1, 0.5)), move(10, "pinch", on(0.1, 0.5), on(-0.2, 0.5))),
    ["grab", "deckle"],
  );
  assert.deepEqual(file().surface.deckle.edges, ["left"]);
});

test("a finger draws creases, and a fifth drops the oldest", async (context) => {
  const { play, on, file } = await stage(context, { format: "paper", file: {} });
  assert.deepEqual(play(draw(on(0.5, 0.5), on(0.6, 0.5))), []);
  for (const v of [0.9, 0.8, 0.7, 0.6, 0.5])
    assert.deepEqual(play(draw(on(0.2, v), on(0.8, v))), ["crease"]);
  const { creases } = file().memory;
  assert.deepEqual(
    creases.map(({ depth }) => depth),
    [16, 16, 16, 16],
  );
  for (const { angle } of creases) near(angle, 90, 1);
  near(creases.at(-1).offset, 0, 0.01);
  near(creases[0].offset, 0.3 * 1.4, 0.04);
});

test("a fist folds the smaller side, and a palm opens it", async (context) => {
  for (const [from, to] of [
    [0.1, 0.9],
    [0.9, 0.1],
  ]) {
    const { play, on, probe } = await stage(context, { format: "paper", file: {} });
    play(draw(on(from, 0.25), on(to, 0.25)));
    assert.deepEqual(play(hold(20, "fist", on(0.5, 0.5))), ["fold"]);
    near(probe(0.5, 0).y - probe(0.5, 0.5).y, 0, 0.015);
    near(probe(0.5, 1).y - probe(0.5, 0.5).y, 0.147, 0.005);
    assert.deepEqual(play(hold(20, "palm", on(0.5, 0.5))), ["smooth"]);
    assert.ok(probe(0.5, 0).y < -0.13);
  }
});

test("with no crease a fist crumples", async (context) => {
  const { play, on, file } = await stage(context, { format: "paper", file: {} });
  assert.deepEqual(play(hold(20, "fist", on(0.5, 0.5))), ["crumple"]);
  assert.equal(file().deformers[0].type, "crumple");
  play(hold(20, "palm", on(0.5, 0.5)));
  assert.equal(file().deformers, undefined);
});

test("turning a palm changes the stock, each time", async (context) => {
  const { play, on, file } = await stage(context);
  const turning = (from) =>
    during(15, (share) => hand("palm", on(0.5, 0.5), { turn: from + Math.PI * share }));
  assert.deepEqual(play(turning(0)), ["stock"]);
  assert.equal(file().stock, "kraft");
  play(turning(Math.PI));
  assert.equal(file().stock, "printer");
});

test("an empty hand's flick adds a wash", async (context) => {
  const { play, on, file } = await stage(context);
  assert.deepEqual(play(hold(25, "rest", on(0, 0.5)), move(6, "rest", on(0, 0.5), on(1, 0.5))), [
    "wash",
  ]);
  assert.ok(file().content.wash.blooms > 0);
});

test("a flick with the sheet in hand unpins and throws it", async (context) => {
  const { play, on, probe, file } = await stage(context);
  const speeding = during(8, (share) => hand("pinch", mix(on(0.5, 0.5), on(1.2, 0.5), share ** 2)));
  assert.deepEqual(
    play(
      hold(25, "pinch", on(0.5, 0.5)),
      speeding,
      during(15, () => []),
    ),
    ["grab", "throw"],
  );
  assert.equal(file().physics.pins, "none");
  assert.ok(probe(0.5, 1).y < 0.1);
  assert.ok(probe(0.5, 0.5).x > 0.05);
});

const pullApart = (left, right, by, count) =>
  [
    during(4, () => [hand("pinch", left), hand("pinch", right)]),
    during(count, (share) => [
      hand("pinch", { ...left, x: left.x - 0.4 * by * share }),
      hand("pinch", { ...right, x: right.x + 0.6 * by * share }),
    ]),
  ].flat();

test("two pinches rip a perforation", async (context) => {
  const { play, on, file } = await stage(context);
  assert.deepEqual(play(pullApart(on(0.15, 0.4), on(0.85, 0.4), 0.25, 12)), ["grab", "rip"]);
  assert.equal(file().surface.perforation.state.right, "torn");
});

test("two pinches tear denim", async (context) => {
  const edge = (x) => ({ rect: [x, -0.04, x, 0.04] });
  const swatch = {
    size: [0.12, 0.08],
    material: "denim",
    wear: { amount: 0.9 },
    pins: [edge(-0.06), edge(0.06)],
  };
  const { play, on, world } = await stage(context, {
    file: { tatter: 1, gravity: [0, 0, 0], sheets: [swatch] },
  });
  play(during(5, () => []));
  assert.equal(world.sheet().brokenPicks, 0);
  assert.deepEqual(play(pullApart(on(0.35, 0.5), on(0.65, 0.5), 0.15, 15)), ["grab"]);
  assert.ok(world.sheet().brokenPicks > 10);
});

test("two palms resize the sheet by as much as they spread", async (context) => {
  const { play, file } = await stage(context);
  const palms = (apart) => [
    hand("palm", { x: 0.5 - apart / 2, y: 0.5 }),
    hand("palm", { x: 0.5 + apart / 2, y: 0.5 }),
  ];
  assert.deepEqual(
    play(
      during(4, () => palms(0.4)),
      during(6, (share) => palms(0.4 + 0.2 * share)),
    ),
    ["resize"],
  );
  near(file().sheet.width, 1.5, 0.06);
  near(file().sheet.height / file().sheet.width, 1.4, 1e-9);
});

test("a pucker raises the wind, which drops again", async (context) => {
  const { play, probe, file, finish } = await stage(context);
  const mouth = (count, width) => during(count, () => ({ hands: [], face: face(width) }));
  assert.deepEqual(play(mouth(5, 0.58), mouth(30, 0.42)), ["blow"]);
  assert.equal(file().physics.wind, 1);
  assert.ok(Math.abs(probe(0.5, 0).z) > 0.01);
  play(mouth(10, 0.58));
  near(file().physics.wind, 0.75, 0.1);
  finish();
  assert.equal(file().physics.wind, 0);
});
