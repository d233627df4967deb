// `sweep` and `run` with one worker and on all cores, by the clock.
import { resolve } from "node:path";
import { installed, measureCommand, table } from "./measure.js";

/** Of the bundled scenarios, this one has the most cases. */
const LONGEST = "scenarios/compaction/replica-without-compaction.yaml";

const cell = ({ wall, cpu }) => `${wall.toFixed(1)} s (${cpu.toFixed(1)} s of CPU)`;

function row(folder, line) {
  const [command, path, ...options] = line.split(" ");
  const measure = (...more) => measureCommand(folder, [command, resolve(path), ...options, ...more]);
  // The second has no --workers, so that its start on one thread counts.
  const [one, all] = [measure("--workers", "1"), measure()];
  if (one.stdout !== all.stdout) throw new Error(`The reports of ${line} differ.`);
  return [`\`${line}\``, cell(one), cell(all), (one.wall / all.wall).toFixed(2)];
}

export function coresTable(lines = [`sweep ${LONGEST}`, "run scenarios"]) {
  const headings = ["Command", "One worker", "All cores", "Speed-up"];
  return installed({}, (folder) =>
    table(
      headings,
      lines.map((line) => row(folder, line)),
    ),
  );
}
