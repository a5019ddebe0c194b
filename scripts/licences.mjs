// Usage: licences.mjs ENVIRONMENT FOLDER FILE...
// Lists in FOLDER the packages that own these files of an environment, and copies their licences.
import fs from "node:fs";
import path from "node:path";

const [environment, folder, ...files] = process.argv.slice(2);
const records = path.join(environment, "conda-meta");
const packages = fs
  .readdirSync(records)
  .filter((name) => name.endsWith(".json"))
  .map((name) => JSON.parse(fs.readFileSync(path.join(records, name), "utf8")));

// They are in the package's unpacked download, in that of the package that it was split from (as
// libfreetype6 from freetype), or among its own files.
function textsOf(owner) {
  const whole = packages.filter(({ name }) => name === owner.name.replace(/^lib|\d+$/g, ""));
  const unpacked = [owner, ...whole].map(({ link }) => path.join(link.source, "info/licenses"));
  const own = owner.files.filter((file) => file.startsWith("share/licenses/"));
  const installed = own.map((file) => path.join(environment, path.dirname(file)));
  return [...unpacked, ...installed].find((place) => fs.existsSync(place));
}

const owners = packages.filter((one) => files.some((file) => one.files.includes(file)));
fs.mkdirSync(folder, { recursive: true });
for (const owner of owners) {
  const texts = textsOf(owner);
  if (texts) fs.cpSync(texts, path.join(folder, owner.name), { recursive: true });
  else console.error(`package: conda's cache holds no licence text for ${owner.name}`);
}
const lines = owners.map(({ name, version, license }) => `${name} ${version}: ${license}\n`);
fs.writeFileSync(path.join(folder, "packages.txt"), lines.join(""));
