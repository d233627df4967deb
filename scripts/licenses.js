// Writes the licences of the packages whose code is in the bundles. Some of them, such as hive-driver's
// bindings and the playground's editor, reach a user in no other form.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

const HEADING = `The bundles in this folder hold code of the packages below.
hive-driver's bindings are generated from Apache Hive's TCLIService.thrift, Copyright The Apache Software Foundation,
under the Apache License 2.0, whose text is given for the package thrift.`;

/** `inputs` are the paths of the bundled files, from the project's root. */
export function writeLicenses(inputs) {
  const folders = new Set(inputs.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const sections = [...folders].sort().map((folder) => {
    const read = (name) => readFileSync(join(ROOT, folder, name), "utf8").trim();
    const { name, version, license } = JSON.parse(read("package.json"));
    const texts = readdirSync(join(ROOT, folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
  });
  const text = [HEADING, ...sections].join(`\n\n${"-".repeat(80)}\n\n`);
  writeFileSync(join(ROOT, "dist/THIRD-PARTY-LICENSES.txt"), `${text}\n`);
}
