// Reads the C API's headers, and describes them to src/engine/marshal.ts and to TypeScript.

interface Type {
  /** An expression for marshal.ts. */
  layout: string;
  /** The TypeScript types of a value that is read, and of one that is written. */
  read: string;
  written: string;
}

interface Declaration {
  name: string;
  base: string;
  pointers: number;
  constant: boolean;
}

const plain = (layout: string, type: string): Type => ({
  layout: `"${layout}"`,
  read: type,
  written: type,
});

const scalars: Record<string, Type> = {
  void: plain("void", "void"),
  bool: plain("bool", "boolean"),
  uint8_t: plain("u8", "number"),
  int: plain("i32", "number"),
  uint32_t: plain("u32", "number"),
  size_t: plain("u32", "number"),
  int64_t: plain("i64", "number"),
  uint64_t: plain("u64", "bigint"),
  float: plain("f32", "number"),
  double: plain("f64", "number"),
};

const camel = (name: string) =>
  name.toLowerCase().replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());

function declarationOf(text: string): Declaration {
  const [base, name] = text.replace(/\bconst\b/g, "").match(/\w+/g) ?? [];
  if (!base || !name || /[[(]/.test(text)) throw new Error(`cannot bind "${text.trim()}"`);
  return { name, base, pointers: text.split("*").length - 1, constant: /\bconst\b/.test(text) };
}

// "double x, y" declares two.
function fieldsOf(body: string): Declaration[] {
  return body
    .split(";")
    .filter((line) => line.trim())
    .flatMap((line) => {
      const [first = "", ...others] = line.split(",");
      const field = declarationOf(first);
      return [field, ...others.map((name) => ({ ...field, name: name.trim() }))];
    });
}

// TT_EVENT_PIECE_OFF is "pieceOff": the words that all members start with are dropped.
function wordsOf(body: string): string[] {
  const members = [...body.matchAll(/(\w+) = (\d+)/g)];
  if (members.some((member, index) => Number(member[2]) !== index)) {
    throw new Error(`an enum must count from 0: ${body}`);
  }
  let parts = members.map((member) => String(member[1]).split("_"));
  while (parts.every((part) => part.length > 1 && part[0] === parts[0]?.[0])) {
    parts = parts.map((part) => part.slice(1));
  }
  return parts.map((part) => JSON.stringify(camel(part.join("_"))));
}

class Bindings {
  readonly lines = ['import type { Layout, Signature } from "../src/engine/marshal.ts";'];
  readonly #types = new Map(Object.entries(scalars));
  readonly #bodies = new Map<string, { kind: string; body: string }>();

  constructor(source: string) {
    const typedefs = source.matchAll(/typedef (enum|struct) (\w+) \{(.*?)\}/gs);
    for (const [, kind = "", name = "", body = ""] of typedefs)
      this.#bodies.set(name, { kind, body });
  }

  /** Undefined for a callback, an opaque type, or a struct that holds one. */
  typeOf({ base, pointers, constant }: Omit<Declaration, "name">): Type | undefined {
    if (pointers === 0) return this.named(base);
    if (pointers === 1 && base === "char") return { ...plain("text", "string"), written: "Text" };
    if (base === "void" || !constant) return plain("u32", "number");
    const item = this.typeOf({ base, pointers: pointers - 1, constant });
    if (!item) return undefined;
    const one = this.#bodies.has(base) ? item.written : "ArrayBufferView";
    return {
      layout: `{ items: ${item.layout} }`,
      read: "number",
      written: `${one} | readonly (${item.written})[] | null`,
    };
  }

  named(name: string): Type | undefined {
    const found = this.#bodies.get(name);
    if (found && !this.#types.has(name)) {
      const type =
        found.kind === "enum" ? this.#enum(name, found.body) : this.#struct(name, found.body);
      if (type) this.#types.set(name, type);
    }
    return this.#types.get(name);
  }

  #enum(name: string, body: string): Type {
    const words = wordsOf(body);
    this.lines.push(`export type ${name} = ${words.join(" | ")};`);
    this.lines.push(`export const ${name}: Layout = { words: [${words.join(", ")}] };`);
    return { layout: name, read: name, written: name };
  }

  #struct(name: string, body: string): Type | undefined {
    if (body.trim() === "uint64_t bits;") return scalars.uint64_t;
    const fields: (Type & { key: string })[] = [];
    for (const field of fieldsOf(body)) {
      const type = this.typeOf(field);
      if (!type) return undefined;
      fields.push({ ...type, key: camel(field.name) });
    }
    const list = (entry: (field: (typeof fields)[number]) => string) =>
      fields.map(entry).join(", ");
    const optional = /_(def|source)$/.test(name) ? "?" : "";
    const start = optional ? `, start: "${name}_default"` : "";
    this.lines.push(
      `export interface ${name} { ${list((field) => `${field.key}: ${field.read}`)} }`,
      `export interface ${name}_in { ${list((field) => `${field.key}${optional}: ${field.written}`)} }`,
      `export const ${name}: Layout = { fields: { ${list((field) => `${field.key}: ${field.layout}`)} }${start} };`,
    );
    return { layout: name, read: name, written: `${name}_in` };
  }

  /** The context is left out, and outputs become the result. */
  bind(head: string, list: string): { signature: string; method: string } | undefined {
    const { name, ...returned } = declarationOf(head);
    const parameters = list.trim() === "void" ? [] : list.split(",");
    const context = parameters[0]?.includes("tt_context") ?? false;
    const layouts: string[] = [];
    const inputs: string[] = [];
    const outputs: string[] = [];
    for (const text of parameters.slice(Number(context))) {
      const given = declarationOf(text);
      const isOutput =
        text.includes("**") || (given.pointers === 1 && !given.constant && given.base !== "void");
      const type = this.typeOf({ ...given, pointers: given.pointers - Number(isOutput) });
      if (!type) return undefined;
      layouts.push(isOutput ? `{ output: ${type.layout} }` : type.layout);
      if (isOutput) outputs.push(type.read);
      else inputs.push(`${camel(given.name)}: ${type.written}`);
    }
    const type = this.typeOf(returned);
    if (!type) return undefined;
    const given = outputs.length > 1 ? `[${outputs.join(", ")}]` : (outputs[0] ?? "void");
    return {
      signature: `${name}: { context: ${String(context)}, result: ${type.layout}, parameters: [${layouts.join(", ")}] },`,
      method: `${name}(${inputs.join(", ")}): ${returned.base === "tt_status" ? given : type.read};`,
    };
  }
}

export function bindingsOf(headers: string): { typescript: string; functions: string[] } {
  const source = headers.replace(/\/\*.*?\*\//gs, "").replace(/^#.*$/gm, "");
  const bindings = new Bindings(source);
  const functions: string[] = [];
  const signatures: string[] = [];
  const methods: string[] = [];
  for (const [, head = "", list = ""] of source.matchAll(/TT_API ([^(]+)\((.*?)\);/gs)) {
    const bound = bindings.bind(head, list);
    if (!bound) continue;
    const { name } = declarationOf(head);
    functions.push(name);
    if (name.endsWith("_default")) continue;
    signatures.push(bound.signature);
    methods.push(bound.method);
  }
  const typescript = [
    ...bindings.lines,
    "type Text = string | Uint8Array | null;",
    `export interface Api {\n${methods.join("\n")}\n}`,
    `export const signatures: Record<keyof Api, Signature> = {\n${signatures.join("\n")}\n};\n`,
  ].join("\n");
  return { typescript, functions };
}
