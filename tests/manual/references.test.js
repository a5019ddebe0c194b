// What the manual points to is there.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { commandsIn, pages, root } from "./pages.js";

const linksOf = ({ path, prose }) =>
  [...prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
    file: file ? join(dirname(path), file) : path,
    anchor,
  }));

// As GitHub makes them.
const anchorsOf = ({ prose }) =>
  [...prose.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const faults = (find) => pages.flatMap((page) => find(page).map((one) => `${page.path}: ${one}`));

test("every link leads to a file and a heading", () => {
  const leads = ({ file, anchor }) => {
    const page = pages.find(({ path }) => path === file);
    return anchor ? page && anchorsOf(page).includes(anchor) : existsSync(join(root, file));
  };
  const broken = (page) =>
    linksOf(page)
      .filter((link) => !leads(link))
      .map(({ file, anchor }) => `${file}#${anchor}`);
  assert.deepEqual(faults(broken), []);
});

test("the README lists every page, and some page shows every picture", () => {
  const linked = (from) => from.flatMap(linksOf).map(({ file }) => file);
  const lost = readdirSync(join(root, "docs")).filter(
    (name) => !linked(name.endsWith(".md") ? [pages[0]] : pages).includes(`docs/${name}`),
  );
  assert.deepEqual(lost, []);
});

test("the sources that it names exist", () => {
  const source = /^(apps|cmake|examples|include|presets|schemas|scripts|src|tests)\/[\w./-]+$/;
  const missing = ({ spans }) =>
    spans.filter((span) => source.test(span) && !existsSync(join(root, span)));
  assert.deepEqual(faults(missing), []);
});

test("the tests that it names exist", () => {
  const names = readdirSync(join(root, "tests"), { recursive: true })
    .filter((path) => /^\w+\/\w+\.(cpp|txt)$/.test(path))
    .flatMap(
      (path) => readFileSync(join(root, "tests", path), "utf8").match(/^TEST.*|NAME \S+/gm) ?? [],
    );
  const missing = ({ spans, lines }) =>
    [...spans, ...lines]
      .flatMap(commandsIn)
      .flatMap(([command, option, pattern]) =>
        command === "test" && option === "-R" ? pattern.split("|") : [],
      )
      .filter((pattern) => !names.some((name) => name.includes(pattern)));
  assert.deepEqual(faults(missing), []);
});
