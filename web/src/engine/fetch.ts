// Bytes from a URL, in a page or in Node.

/** Beyond any of the engine's own limits, which then name the real one. */
const mostBytes = 64 << 20;

const node = (globalThis as Partial<typeof globalThis>).process;

/** Where relative URLs start from. */
export function here(): string {
  if (typeof document !== "undefined") return document.baseURI;
  if (typeof location !== "undefined") return location.href;
  return node?.getBuiltinModule("node:url").pathToFileURL(`${node.cwd()}/`).href ?? "";
}

export async function bytesAt(where: URL | string): Promise<Uint8Array<ArrayBuffer>> {
  const url = new URL(where, here());
  if (url.protocol === "file:" && node) {
    return node.getBuiltinModule("node:fs/promises").readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      size += chunk.length;
      if (size > mostBytes) next.error(new Error(`it is larger than ${mostBytes >> 20} MiB`));
      else next.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body?.pipeThrough(limited)).arrayBuffer());
}
