// A work as a link, or as code for a page.
import { isTree, type Tree } from "./json.ts";
import { fromBase64, toBase64 } from "./pictures.ts";
import { type FileFormat, formatOf, openWork, type Work } from "./work.ts";

const longestLink = 8000;

export function linkTo(page: string, name: string, file: Tree): string {
  const base64 = toBase64(new TextEncoder().encode(JSON.stringify({ n: name, c: file })));
  const payload = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const { href } = new URL(`?p=${payload}`, page);
  if (href.length <= longestLink) return href;
  throw new Error(
    `A link holds ${longestLink} characters, and this one needs ${href.length}. Download the file instead.`,
  );
}

function decoded(payload: string): unknown {
  try {
    const bytes = fromBase64(payload.replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new Error("The link is damaged, or was cut short.");
  }
}

/** `payload` is the value of `?p=`. */
export async function openLink(payload: string): Promise<Work> {
  if (payload.length > longestLink)
    throw new Error(`The link is longer than ${longestLink} characters.`);
  const link = decoded(payload);
  if (!isTree(link) || !isTree(link.c)) throw new Error("The link holds no scene.");
  const name = typeof link.n === "string" && link.n.trim() ? link.n.slice(0, 100) : "shared";
  return openWork(name, { name, file: link.c, format: formatOf(link.c) });
}

/** With no "<", text in it cannot end a script element. */
const literal = (file: Tree) => JSON.stringify(file, undefined, 2).replaceAll("<", "\\u003c");

export function snippets(file: Tree, format: FileFormat): Record<"HTML" | "React", string> {
  const source = `{ format: "${format}", file }`;
  const component = { paper: "Paper", tatter: "Scene", field: "Field", stage: "Stage" }[format];
  return {
    HTML: `<div id="sheet" style="aspect-ratio: 4 / 3"></div>
<script type="module">
import { Player } from "tatter";

const file = ${literal(file)};
await new Player(document.querySelector("#sheet")).open(${source});
</script>
`,
    React: `import { ${component} } from "tatter/react";

const file = ${literal(file)};

export default function Sheet() {
  return <${component} {...file} interactive />;
}
`,
  };
}
