// JavaScript values to and from C's memory, by the layouts in generated/api.ts.

/** Emscripten's module, with what engine/page.js adds. */
export interface Module {
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(address: number): void;
  lend<T>(
    kind: "Device" | "CommandEncoder" | "TextureView",
    object: object,
    use: (handle: number) => T,
  ): T;
  [name: `_tt_${string}`]: (...parameters: (number | bigint)[]) => number | bigint;
}

const sizes = { void: 0, bool: 1, u8: 1, i32: 4, u32: 4, text: 4, f32: 4, i64: 8, u64: 8, f64: 8 };

interface Struct {
  fields: Record<string, Layout>;
  /** The function that gives its defaults. */
  start?: `tt_${string}`;
}

export type Layout = keyof typeof sizes | { words: string[] } | { items: Layout } | Struct;

export interface Signature {
  context: boolean;
  result: Layout;
  parameters: (Layout | { output: Layout })[];
}

interface Shape {
  size: number;
  alignment: number;
  fields: [name: string, layout: Layout, offset: number][];
}

const isStruct = (layout: Layout) => typeof layout === "object" && "fields" in layout;
const roundUp = (size: number, unit: number) => Math.ceil(size / unit) * unit;
const shapes = new Map<Layout, Shape>();

function shapeOf(layout: Layout): Shape {
  let shape = shapes.get(layout);
  if (shape) return shape;
  if (isStruct(layout)) {
    shape = { size: 0, alignment: 1, fields: [] };
    for (const [name, field] of Object.entries(layout.fields)) {
      const { size, alignment } = shapeOf(field);
      const offset = roundUp(shape.size, alignment);
      shape.fields.push([name, field, offset]);
      shape.size = offset + size;
      shape.alignment = Math.max(shape.alignment, alignment);
    }
    shape.size = roundUp(shape.size, shape.alignment);
  } else {
    const size = typeof layout === "string" ? sizes[layout] : 4;
    shape = { size, alignment: size, fields: [] };
  }
  shapes.set(layout, shape);
  return shape;
}

/** The memory of one call. */
export class Frame {
  readonly #module: Module;
  readonly #blocks: number[] = [];

  constructor(module: Module) {
    this.#module = module;
  }

  free(): void {
    for (const block of this.#blocks.splice(0)) this.#module._free(block);
  }

  /** Room for an output. */
  reserve(layout: Layout): number {
    return this.#allocate(shapeOf(layout).size);
  }

  /** The value as WebAssembly passes it: a struct goes by its address. */
  pass(layout: Layout, value: unknown): number | bigint {
    if (isStruct(layout)) return this.#list(layout, [value]);
    if (layout === "i64" || layout === "u64") return BigInt(value as number | bigint);
    if (typeof layout === "string" && layout !== "text") return Number(value);
    if (typeof layout === "object" && "words" in layout) {
      return layout.words.indexOf(value as string);
    }
    if (value === null || value === undefined) return 0;
    if (ArrayBuffer.isView(value)) return this.#copy(value);
    if (layout === "text") return this.#copy(new TextEncoder().encode(value as string));
    return this.#list(layout.items, Array.isArray(value) ? value : [value]);
  }

  /** The inverse of `pass`, but a list stays an address. */
  receive(layout: Layout, raw: number | bigint): unknown {
    if (layout === "u64") return raw;
    const number = Number(raw);
    if (layout === "bool") return number !== 0;
    if (typeof layout === "object" && "words" in layout) return layout.words[number];
    if (layout !== "text") return number;
    const heap = this.#module.HEAPU8;
    return number ? new TextDecoder().decode(heap.subarray(number, heap.indexOf(0, number))) : "";
  }

  read(layout: Layout, address: number, index = 0): unknown {
    const { size, fields } = shapeOf(layout);
    const at = address + index * size;
    if (isStruct(layout)) {
      return Object.fromEntries(
        fields.map(([name, field, offset]) => [name, this.read(field, at + offset)]),
      );
    }
    const memory = new DataView(this.#module.HEAPU8.buffer);
    if (layout === "f64") return memory.getFloat64(at, true);
    if (layout === "f32") return memory.getFloat32(at, true);
    if (layout === "u64") return memory.getBigUint64(at, true);
    if (layout === "i64") return Number(memory.getBigInt64(at, true));
    return this.receive(layout, size === 1 ? memory.getUint8(at) : memory.getInt32(at, true));
  }

  #write(layout: Layout, at: number, value: unknown): void {
    const { size, fields } = shapeOf(layout);
    if (isStruct(layout)) {
      if (layout.start) this.#module[`_${layout.start}`]?.(at);
      for (const [name, field, offset] of fields) {
        const given = (value as Record<string, unknown>)[name];
        if (given !== undefined || !layout.start) this.#write(field, at + offset, given);
      }
      return;
    }
    const raw = this.pass(layout, value); // may grow the memory
    const memory = new DataView(this.#module.HEAPU8.buffer);
    if (typeof raw === "bigint") memory.setBigUint64(at, raw, true);
    else if (layout === "f64") memory.setFloat64(at, raw, true);
    else if (layout === "f32") memory.setFloat32(at, raw, true);
    else if (size === 1) memory.setUint8(at, raw);
    else memory.setInt32(at, raw, true);
  }

  #list(layout: Layout, values: readonly unknown[]): number {
    const { size } = shapeOf(layout);
    const address = this.#allocate(size * values.length);
    values.forEach((value, index) => this.#write(layout, address + index * size, value));
    return address;
  }

  #copy({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.#allocate(byteLength);
    this.#module.HEAPU8.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  // With a zero after it, which ends a text.
  #allocate(size: number): number {
    const address = this.#module._malloc(size + 1);
    if (!address) throw new RangeError(`Tatter has no memory left for ${size} bytes`);
    this.#blocks.push(address);
    this.#module.HEAPU8[address + size] = 0;
    return address;
  }
}
