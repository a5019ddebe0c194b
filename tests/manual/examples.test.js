// The manual's scenes and commands run, and its C and C++ compile.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { after, test } from "node:test";
import { commandsIn, pages, root } from "./pages.js";

const { TATTER, CC, CXX } = process.env;
const folder = mkdtempSync(join(tmpdir(), "tatter-manual-"));
after(() => rmSync(folder, { recursive: true }));

const run = (program, words, input) =>
  spawnSync(program, words, { cwd: folder, encoding: "utf8", input });
const tatter = (...words) => run(TATTER, words);
const briefly = ["--seconds", "0.01", "--backend", "cpu", "--threads", "1", "--quiet"];

// The reader's own files, which the manual makes up names for.
const standIns = {
  ".jpg": "docs/denim-edge.jpg",
  ".png": "docs/denim-edge.jpg",
  ".paper": "presets/letter-fold.paper",
  ".wif": "presets/twill.wif",
};
function provide(name) {
  const path = join(folder, name);
  if (!standIns[extname(name)] || existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  copyFileSync(join(root, standIns[extname(name)]), path);
}

// A block is a whole file, or keys of a scene, of a cloth or of a paper.
function filesFor(code) {
  if (/^(\/\/.*\n)*\{/.test(code)) {
    const named = code.match(/^\/\/ (\S+\.\w+)\n/)?.[1];
    return [[named ?? `example.${code.match(/"(tatter|field|stage)": 1/)?.[1] ?? "paper"}`, code]];
  }
  const paper = `"size": [0.1, 0.1], "material": "printer"`;
  return [
    ["keys.tatter", `{"tatter": 1, "sheets": [{${paper}}], ${code}}`],
    ["keys.tatter", `{"tatter": 1, "sheets": [{"size": [0.2, 0.2], ${code}}]}`],
    ["keys.paper", `{"behavior": {"type": "peel"}, ${code}}`],
    ["keys.paper", `{"states": {}, ${code}}`],
  ];
}

function runScene(code) {
  for (const [, name] of code.matchAll(/"([\w/-]+\.\w+)"/g)) provide(name);
  let complaints = "";
  for (const [name, text] of filesFor(code)) {
    writeFileSync(join(folder, name), text);
    const { status, stderr } = tatter("run", name, ...briefly);
    if (status === 0 && stderr === "") return;
    complaints += stderr;
  }
  assert.fail(code + complaints);
}

// For speed, a run is its first frame, unsettled, and writes a mesh in place of a picture.
function runCommand([command, ...given]) {
  const words = given.map((word, i) => {
    if (given[i - 1] === "-o") return word.replace(/\.(png|mp4|webm|mov|gif|glb)$/, "$&.obj");
    if (given[i - 1] === "--images") provide(`${word}/picture.jpg`);
    provide(word);
    return word;
  });
  if (command === "view") {
    // With no window to open, its scene is read, and stands in for any recording.
    const { status, stderr, stdout } = tatter("check", words[0]);
    assert.equal(status, 0, stderr);
    const record = words.indexOf("--record");
    if (record >= 0)
      writeFileSync(
        join(folder, words[record + 1]),
        stdout.replace(`"settle": true`, `"settle": false`),
      );
    return;
  }
  if (command === "run") words.push(...briefly, "--seconds", "0");
  if (command === "run" && words[0].startsWith("denim"))
    words.push("--set", "sheets.0.settle=false");
  const { status, stderr } = tatter(command, ...words.filter((word) => word !== "--transparent"));
  assert.deepEqual([status, stderr], [0, ""], [command, ...given].join(" "));
}

// What the snippets leave to the host.
const host = `
  #include <stdio.h>
  #include <tatter/tatter.h>
  #include <tatter/view.h>
  extern tt_context* tt;
  extern tt_world world;
  extern double seconds, seconds_since_last_frame, now_ms, event_ms, x, y, logical_width, logical_height;
  extern int id, buffer_width, buffer_height;
  extern uint64_t uploaded;
  extern bool stale;
  extern tt_phase phase;
  extern tt_gesture gesture;
  extern struct WGPUDeviceImpl* wgpu_device;
  extern struct WGPUCommandEncoderImpl* encoder;
  extern struct WGPUTextureViewImpl* target;
  void upload_indices_and_uvs(const tt_mesh*), upload_positions_and_normals(const tt_mesh*);
`;

function compile(language, code) {
  const outside = /^#include[^\n]*|^static .*?^}$/gms;
  const source = `${host}${code.match(outside)?.join("\n") ?? ""}\nvoid example(void) {${code.replace(outside, "")}}`;
  const [compiler, ...dialect] =
    language === "c" ? [CC, "-xc", "-std=c11"] : [CXX, "-xc++", "-std=c++17"];
  const options = [
    "-fsyntax-only",
    "-Wall",
    "-Werror",
    "-Wno-unused",
    "-I",
    join(root, "include"),
    "-",
  ];
  const { status, stderr } = run(compiler, [...dialect, ...options], source);
  assert.equal(status, 0, stderr);
}

for (const { path, blocks, lines } of pages) {
  const commands = lines
    .filter((line) => !line.includes("$"))
    .flatMap(commandsIn)
    .filter(([command]) => ["run", "check", "view", "presets", "schema"].includes(command));
  const examples = blocks.filter(({ language }) => /^(jsonc?|c|cpp)$/.test(language));
  if (commands.length + examples.length === 0) continue;
  test(path, () => {
    for (const { language, code } of examples) {
      if (language.startsWith("json")) runScene(code);
      else compile(language, code);
    }
    commands.forEach(runCommand);
  });
}

test("the first scene's ticket tears in two", () => {
  const { blocks } = pages.find(({ path }) => path === "docs/first-scene.md");
  writeFileSync(join(folder, "torn.tatter"), blocks.at(-1).code);
  const { stdout } = tatter("run", "torn.tatter", "--backend", "cpu", "--threads", "1");
  assert.equal(JSON.parse(stdout).sheets[0].pieces, 2);
});

test("it names the program's commands and options, and no others", () => {
  const optionsIn = (text) => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];
  const manual = pages.map(({ text }) => text).join("\n");
  const told = pages.flatMap(({ spans, lines }) => [...spans, ...lines].flatMap(commandsIn));
  const commands = tatter("--help")
    .stdout.split(/subcommands:/i)[1]
    .match(/(?<=^ {2})[a-z]+/gm);
  assert.ok(commands.includes("run"));
  const overview = pages.find(({ path }) => path === "docs/commands.md").text;
  assert.deepEqual(
    commands.filter((command) => !overview.includes(`| \`tatter ${command}`)),
    [],
  );
  // The editor's server reads its own options, and is built with the npm package.
  for (const command of commands.filter((name) => name !== "edit")) {
    const known = optionsIn(tatter(command, "--help").stdout);
    const used = told
      .filter(([name]) => name === command)
      .flatMap((words) => optionsIn(words.join(" ")));
    assert.deepEqual(
      used.filter((option) => !known.includes(option)),
      [],
      `${command} lacks these`,
    );
    const untold = known.filter(
      (option) => option !== "--help" && !optionsIn(manual).includes(option),
    );
    assert.deepEqual(untold, [], `the manual lacks these of ${command}`);
  }
});
