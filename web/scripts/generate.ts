// Writes what the package takes from the C++ project: the C API's bindings, and the files' types.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compile, type JSONSchema } from "json-schema-to-typescript";
import { bindingsOf } from "./bindings.ts";
import { generated, root } from "./folders.ts";

// Leaves an unchanged file alone, so that the engine is not linked again.
function write(name: string, text: string): void {
  const path = join(generated, name);
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}

mkdirSync(generated, { recursive: true });

const include = join(root, "include/tatter");
const headers = readdirSync(include)
  .filter((name) => name.endsWith(".h") && name !== "desktop.h")
  .map((name) => readFileSync(join(include, name), "utf8"));
const { typescript, functions } = bindingsOf(headers.join("\n"));
write("api.ts", typescript);
write("exports.txt", ["malloc", "free", ...functions].map((name) => `_${name}\n`).join(""));

const files = { paper: "PaperFile", tatter: "SceneFile", field: "FieldFile", stage: "StageFile" };
for (const [format, title] of Object.entries(files)) {
  const path = join(root, `schemas/${format}.schema.json`);
  const schema = existsSync(path) ? (JSON.parse(readFileSync(path, "utf8")) as JSONSchema) : {};
  const options = { additionalProperties: false, bannerComment: "", format: false, maxItems: 4 };
  write(`${format}.ts`, await compile({ ...schema, title }, title, options));
}
