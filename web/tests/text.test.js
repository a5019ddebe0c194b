import assert from "node:assert/strict";
import { test } from "node:test";
import { Page } from "../src/engine/page.ts";

function pieces(text, lines) {
  const bytes = Buffer.from(text);
  const ends = [...new Page().boundaries(text, lines)];
  return ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end).toString()).join("|");
}

test("lines break where Unicode's rules let them", () => {
  for (const expected of [
    "a |well-|known  |fact, |(yes)",
    "10\u00a0km |at |-5",
    "Tra\u00ad|ge",
    "「日|本|語。」|で|す",
    "ภาษา|ไทย",
  ]) {
    assert.equal(pieces(expected.replaceAll("|", ""), true), expected);
  }
});

test("a character keeps its marks", () => {
  assert.equal(pieces("e\u0301👩‍👧x", false), "e\u0301|👩‍👧|x");
});

test("a paragraph takes its direction from its first letter", () => {
  assert.deepEqual(
    ["1. שלום a", "a שלום"].map((text) => new Page().isRightToLeft(text)),
    [true, false],
  );
});
