// The README and the pages of the manual, taken apart.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "../..");

const fenced = /^```(\w*)\n(.*?)^```$/gms;

function read(path) {
  const text = readFileSync(join(root, path), "utf8");
  const blocks = [...text.matchAll(fenced)].map(([, language, code]) => ({ language, code }));
  const prose = text.replace(fenced, "");
  const spans = [...prose.matchAll(/`([^`]+)`/g)].map(([, span]) => span.replace(/\s+/g, " "));
  const lines = [
    ...(prose.match(/^ {4}.*/gm) ?? []),
    ...blocks
      .filter(({ language }) => /^(ba)?sh$/.test(language))
      .flatMap(({ code }) => code.replaceAll("\\\n", "").split("\n")),
  ];
  return { path, text, blocks, prose, spans, lines };
}

export const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"))
  .map(read);

/** The words after each `tatter` or `./dev` that starts a command in a line of shell. */
export function commandsIn(line) {
  return line
    .split(" && ")
    .map((command) => command.match(/'[^']*'|"[^"]*"|\S+/g) ?? [])
    .filter((words) => words.length > 1 && ["tatter", "./dev"].includes(words[0]))
    .map((words) => {
      const end = words.findIndex((word) => /^[#|>]$/.test(word));
      return words
        .slice(1, end < 0 ? undefined : end)
        .map((word) => word.replace(/^['"](.*).$/, "$1"));
    });
}
