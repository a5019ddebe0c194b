// Usage: licences.mjs ENVIRONMENT FOLDER FILE...
// Lists in FOLDER the packages that own these files of an environment, and copies their licences.
import fs from "node:fs";
import path from "node:path";

const [environment, folder, ...files] = process.argv.slice(2);
const records = path.join(environment, "conda-meta");
const lines = [];
fs.mkdirSync(folder, { recursive: true });
for (const record of fs.readdirSync(records).filter((name) => name.endsWith(".json"))) {
  const found = JSON.parse(fs.readFileSync(path.join(records, record), "utf8"));
  if (!files.some((file) => found.files.includes(file))) continue;
  lines.push(`${found.name} ${found.version}: ${found.license}\n`);
  const texts = path.join(found.extracted_package_dir ?? found.link.source, "info", "licenses");
  if (fs.existsSync(texts)) fs.cpSync(texts, path.join(folder, found.name), { recursive: true });
  else console.error(`package: conda's cache holds no licence text for ${found.name}`);
}
fs.writeFileSync(path.join(folder, "packages.txt"), lines.sort().join(""));
