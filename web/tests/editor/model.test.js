// The editor without a page.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse, presets, schema, World } from "tatter";
import { flattened, removal } from "../../editor/model/controls.ts";
import { Editor } from "../../editor/model/editor.ts";
import { openFile } from "../../editor/model/files.ts";
import { inspect } from "../../editor/model/inspect.ts";
import { edited } from "../../editor/model/json.ts";
import { pictureKeys } from "../../editor/model/pictures.ts";
import { nudged, shareOf, valueAt } from "../../editor/model/range.ts";
import { sectionsOf } from "../../editor/model/sections.ts";
import { linkTo, openLink, snippets } from "../../editor/model/share.ts";
import { hintOf } from "../../editor/model/status.ts";
import { exported, read, sourceOf, starters } from "../../editor/model/work.ts";
import { root } from "../../scripts/folders.ts";

// A mask is decoded as its scene is read. Here every picture is white.
globalThis.Image = class {
  width = 2;
  height = 2;
  async decode() {}
};
const white = { width: 2, height: 2, data: new Uint8ClampedArray(16).fill(255) };
globalThis.OffscreenCanvas = class {
  getContext = () => ({ drawImage() {}, getImageData: () => white });
};

const presetFile = (name) => new File([readFileSync(join(root, "presets", name))], name);

async function editing(source) {
  const editor = new Editor();
  if (typeof source === "string") await editor.openPreset(source);
  else await editor.open(() => openFile(source));
  assert.equal(editor.state().error, undefined);
  const now = () => editor.state().inspection;
  const all = () => flattened(now().controls);
  const control = (path) => all().findLast((one) => one.path.join(".") === path);
  const set = (path, value) => editor.edit({ path: control(path).path, value });
  return { editor, now, all, control, set, file: () => exported(now().work) };
}

test("every control set to its own value leaves every preset unchanged", async (t) => {
  let count = 0;
  for (const { name } of await presets()) {
    const { editor, now, all } = await editing(name);
    const { work, shown } = now();
    const leaves = all().filter((control) => !("children" in control));
    for (const { path, range, value } of leaves.filter((control) => control.range)) {
      for (const number of [value].flat().filter((item) => typeof item === "number")) {
        assert.ok(range.min <= number && number <= range.max, `${name}: ${path}`);
        const share = shareOf(range, number);
        assert.ok(share >= 0 && share <= 1, `${name}: ${path}`);
      }
    }
    const edits = leaves
      .map(({ kind, path, value, options, chosen }) => ({
        path,
        value: kind === "choice" ? options.get(chosen) : value,
      }))
      .filter(({ value }) => value !== undefined);
    // The editor skips a value that is the same, so they are first written straight into the file.
    const after = { ...work, file: edited(work.file, edits, shown) };
    assert.deepEqual((await inspect(after, now().focus)).shown, shown, name);
    await editor.edit(...edits);
    assert.equal(editor.state().error, undefined);
    assert.equal(now().work, work, name);
    assert.equal(
      flattened(sectionsOf(now().controls).flatMap((s) => s.controls)).filter((c) => !c.children)
        .length,
      leaves.length,
    );
    count += edits.length;
  }
  t.diagnostic(`${count} controls`);
  assert.ok(count > 2000);
});

test("each .paper file is imported, edited, undone and exported equal", async () => {
  for (const name of readdirSync(join(root, "presets")).filter((n) => n.endsWith(".paper"))) {
    const { editor, set, file } = await editing(presetFile(name));
    const { minimal } = await parse(join(root, "presets", name));
    await set("sheet.width", 0.77);
    await set("content", { type: "card", body: "Changed" });
    assert.equal((await file()).sheet.width, 0.77);
    await editor.undo();
    await editor.undo();
    assert.deepEqual(await file(), minimal, name);
    await editor.redo();
    assert.equal((await file()).sheet.width, 0.77);
  }
});

test("the height knows the strip's limit, and turn has a row", async () => {
  const { editor, control, set } = await editing("toilet-roll");
  assert.equal(control("sheet.height").range.max, 16.44); // 438.5 x 0.6 / 16
  await set("sheet.height", valueAt(control("sheet.height").range, 1));
  assert.equal(editor.state().error, undefined);
  await set("physics.perforation", 2);
  assert.equal(control("sheet.height").range.max, 20);
  assert.equal(control("scene.turn").value, 25);
});

test("a slider stays in its range, reaches both ends, and a key always moves it", async () => {
  for (const name of ["letter-fold", "denim", "field-ring"]) {
    const { all } = await editing(name);
    for (const { path, range } of all().filter((control) => control.range)) {
      const values = [0, 0.013, 0.3, 0.5, 0.871, 1].map((share) => valueAt(range, share));
      assert.deepEqual(
        values,
        values.toSorted((a, b) => a - b),
        String(path),
      );
      assert.deepEqual([values[0], values.at(-1)], [range.min, range.max]);
      for (const value of values) {
        assert.ok(!range.whole || Number.isInteger(value), String(path));
        assert.ok(value === range.max || nudged(range, value, 1) > value, `${path} ${value}`);
        assert.ok(value === range.min || nudged(range, value, -1) < value, `${path} ${value}`);
      }
    }
  }
});

test("a drag is one step, and a bad value or file keeps the work", async () => {
  const { editor, set, file } = await editing("blank-sheet");
  const before = await file();
  for (const value of [1.1, 1.2]) await editor.slide({ path: ["sheet", "width"], value });
  for (const value of [1.3, 1.4]) void editor.slide({ path: ["sheet", "width"], value });
  editor.release();
  await set("sheet.width", 99);
  assert.match(editor.state().error, /sheet\.width.*99/);
  await editor.open(() => openFile(new File(['{"stock": '], "cut.paper")));
  assert.match(editor.state().error, /cut\.paper/);
  assert.equal((await file()).sheet.width, 1.4);
  await editor.undo();
  assert.deepEqual(await file(), before);
});

test("edits go inside what a file abridges or leaves out", async () => {
  const { editor, control, set, file } = await editing(
    new File(['{"physics":"cloth","content":{"type":"receipt"}}'], "a.paper"),
  );
  await set("physics.wind", 0.9);
  await set("content.items.1.price", 2);
  await set("deformers", [control("deformers").fresh]);
  await set("deformers.0.options.radius", 0.3);
  const { physics, content, deformers } = await file();
  assert.deepEqual(physics, { type: "cloth", wind: 0.9 });
  assert.deepEqual(
    content.items.map(({ price }) => price),
    [12, 2, 0.99],
  );
  assert.equal(deformers[0].options.radius, 0.3);
  // Even an empty list would override a behavior.
  await editor.edit(removal(control("deformers"), control("deformers").children[0]));
  assert.equal((await file()).deformers, undefined);
});

test("every group can be added, and every type chosen", async () => {
  for (const name of ["blank-sheet", "field-ring", "stage-nave"]) {
    const { now, all } = await editing(name);
    const { work, shown } = now();
    for (const { kind, key, path, value, fresh, options } of all()) {
      const values =
        key === "type" ? [...options.values()] : kind === "group" && !value ? [fresh] : [];
      for (const one of values.filter((type) => type !== "strip")) {
        await read({ ...work, file: edited(work.file, [{ path, value: one }], shown) });
      }
    }
  }
});

test("with a state chosen, edits become its overrides and are shown", async () => {
  const { editor, now, control, set, file } = await editing("postage-stamp");
  await editor.focus({ sheet: 0, state: "hover" });
  assert.equal(control("states.states.hover.overrides.behavior.progress").value, 0.22);
  await editor.focus({ sheet: 0, state: "picked" });
  await set("states.states.picked.overrides.behavior.radius", 0.4);
  await set("states.states.picked.transition.duration", 1);
  assert.deepEqual(now().preview.behavior, {
    type: "peel",
    progress: 0,
    corner: "auto",
    radius: 0.4,
  });
  const { behavior, states } = await file();
  assert.equal(behavior.radius, 0.12);
  assert.deepEqual(states.states.picked, {
    overrides: { behavior: { type: "peel", radius: 0.4 } },
    transition: { duration: 1 },
  });
});

test("a field's paper shows what it inherits", async () => {
  const { control, set, file } = await editing(
    new File(['{"field":1,"paper":"photo-print"}'], "a.field"),
  );
  assert.equal(control("paper.sheet.width").value, 1.2);
  await set("paper.stock", "kraft");
  assert.deepEqual((await file()).paper, { base: "photo-print", stock: "kraft" });
});

test("a draft becomes a scene that needs no other file", async () => {
  const { now, file } = await editing(presetFile("herringbone.wif"));
  assert.equal(now().work.mode, "cloth");
  const weaveOf = async (source) => ({
    ...(await parse(source)).value.sheets[0].material,
    draft: undefined,
  });
  assert.equal((await file()).sheets[0].material.draft, undefined);
  assert.deepEqual(await weaveOf({ file: await file() }), await weaveOf("herringbone"));
});

test("a scene finds the files that came with it, and keeps its own paths", async () => {
  const sheets = [{ material: "card", mask: "art/cut [1].png" }, { material: { draft: "a.wif" } }];
  const text = `// A comment\n${JSON.stringify({ tatter: 1, sheets, field: { images: ["photos/", "b.png"] } })}`;
  const others = ["cut [1].png", "photos/a.png", "b.png", "unnamed.png"].map(
    (name) => new File([name], name),
  );
  const draft = new File([presetFile("plain.wif")], "a.wif");
  const work = await openFile(new File([text], "a.tatter"), [...others, draft]);
  assert.deepEqual(Object.keys(work.pictures), ["art/cut [1].png", "photos/a.png", "b.png"]);
  const file = await exported(work);
  assert.deepEqual(
    [file.sheets[0].mask, file.field.images],
    ["art/cut [1].png", ["photos/a.png", "b.png"]],
  );
  assert.ok(file.sheets[1].material.drawdown);
});

test("pictures leave the file while it is edited, and go back when it is written", async () => {
  const src = `data:image/png;base64,${Buffer.alloc(300_001, 7).toString("base64")}`;
  const { editor, now, file } = await editing(
    new File([JSON.stringify({ content: { type: "image", src, fit: "contain" } })], "a.paper"),
  );
  assert.ok(JSON.stringify(now().work.file).length < 200);
  await editor.print([new Blob(["abc"], { type: "image/webp" })]);
  assert.deepEqual((await file()).content, {
    type: "image",
    src: "data:image/webp;base64,YWJj",
    fit: "contain",
  });
  await editor.undo();
  assert.equal((await file()).content.src, src);

  const long = new Set();
  JSON.stringify(await Promise.all(["tatter", "field", "stage"].map(schema)), (key, node) => {
    if ((node?.items ?? node)?.maxLength > 1e6 && !["items", "draft"].includes(key)) long.add(key);
    return node;
  });
  assert.deepEqual(long, new Set(pictureKeys));
});

test("links are Paperlab's, both ways, and have a limit", async () => {
  const config = { stock: "kraft", content: { type: "text", text: "Grüße ✉️ >>>???" } };
  const payload = Buffer.from(JSON.stringify({ n: "Note", c: config })).toString("base64url");
  const work = await openLink(payload);
  assert.deepEqual([work.name, work.format, await exported(work)], ["Note", "paper", config]);
  assert.equal(
    linkTo("http://localhost/a/b/?x#y", "Note", config),
    `http://localhost/a/b/?p=${payload}`,
  );
  const stage = new URL(linkTo("http://localhost/", "Hall", { stage: 1 })).searchParams.get("p");
  assert.equal((await openLink(stage)).mode, "stage");

  assert.throws(() => linkTo("http://localhost/", "a", { text: "a".repeat(6000) }), /8000/);
  await assert.rejects(openLink("a".repeat(8001)), /8000/);
  await assert.rejects(openLink(payload.slice(0, 30)), /damaged/);
  await assert.rejects(openLink(btoa("[]")), /no scene/);
  await assert.rejects(openLink(btoa('{"c":{"stock":"tin"}}')), /stock/);
});

test("a file's text cannot end a snippet's script", () => {
  const file = { content: { type: "text", text: "</script><!--" } };
  const { HTML } = snippets(file, "paper");
  assert.equal(HTML.match(/<\/script|<!--/g).length, 1);
  assert.deepEqual(JSON.parse(/const file = ([^]*?);\n/.exec(HTML)[1]), file);
});

test("the status line names the gesture, and each mode has presets", async () => {
  const gestures = {
    "toilet-roll": /^Scroll/,
    "pinned-sheet": /^Drag the paper/,
    "postage-stamp": /^Hover/,
    "field-ring": /turn/,
    "stage-nave": /walk/,
  };
  for (const [name, words] of Object.entries(gestures)) {
    const { now } = await editing(name);
    const world =
      now().work.format === "paper" ? await World.create(sourceOf(now().work)) : undefined;
    assert.match(hintOf(now(), { kind: world?.sheet().kind, hasHandle: false }), words);
    world?.dispose();
  }
  const modes = Object.fromEntries((await starters()).map(({ name, mode }) => [name, mode]));
  assert.deepEqual(
    [modes.flag, modes.denim, modes.satin, modes["field-fan"], modes["stage-nave"]],
    ["paper", "cloth", "cloth", "field", "stage"],
  );
});
