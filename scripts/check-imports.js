// Runs dependency-cruiser, and makes sure that it saw the source: with a TypeScript that it does
// not support, it checks no module at all and reports success.
import { readdirSync } from "node:fs";
import { cruise, format } from "dependency-cruiser";
import config from "../.dependency-cruiser.js";

const { output } = await cruise(["src"], { ...config.options, validate: true, ruleSet: config });
const report = await format(output, { outputType: "err-long" });
process.stdout.write(report.output);

const seen = new Set(output.modules.map((module) => module.source));
const unseen = readdirSync("src", { recursive: true })
  .map((path) => `src/${path.replaceAll("\\", "/")}`)
  .filter((path) => /\.tsx?$/.test(path) && !seen.has(path));
if (unseen.length > 0) process.stderr.write(`${unseen.length} source files were not checked, such as ${unseen[0]}\n`);
process.exitCode = report.exitCode > 0 || unseen.length > 0 ? 1 : 0;
