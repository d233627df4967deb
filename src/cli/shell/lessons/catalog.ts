// The bundled lessons, and scenario files that stand in for one.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { VersionName } from "../../../emulator/versions/versions.js";
import { valueAt } from "../../../scenario/format/data.js";
import { either, Mistake } from "../../../scenario/format/problem.js";
import { readScenario, type Scenario } from "../../../scenario/read/read-scenario.js";
import { YamlSource } from "../../../scenario/read/yaml-source.js";
import type { ReadFile } from "../../../scenario/state/bindings.js";
import { FileError } from "../../disk/file-error.js";
import { packagePath } from "../../disk/package.js";
import { readerBeside, readTextFile } from "../../disk/read-text.js";

export interface Lesson {
  readonly number: number;
  /** The lesson's name, as it stands in the name of its file. */
  readonly slug: string;
  readonly title: string;
  readonly path: string;
}

export interface Opened {
  readonly scenario: Scenario;
  readonly path: string;
  readonly readFile: ReadFile;
  /** Absent for a file of the user's own. */
  readonly lesson?: Lesson;
}

export function listLessons(): Lesson[] {
  const folder = packagePath("scenarios/lessons");
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const [, number, slug] = /^(\d+)-(.+)\.yaml$/.exec(name) ?? [];
      if (slug === undefined) return [];
      const path = join(folder, name);
      const title = String(valueAt(new YamlSource(readTextFile(path).text).data, ["name"]));
      return [{ number: Number(number), slug, title, path }];
    });
}

/** Takes a lesson's number, its name or a part of that, or the path of a file. Throws a Mistake if there is none. */
export function openScenario(wanted: string, hive?: VersionName): Opened {
  const lesson = /\.(ya?ml|json)$|\//i.test(wanted) ? undefined : findLesson(wanted);
  const path = lesson?.path ?? wanted;
  const readFile = readerBeside(path);
  try {
    const { scenario, problems } = readScenario(readTextFile(path).text, { hive, readFile });
    if (scenario) return { scenario, path, readFile, lesson };
    throw new Mistake(problems.map(({ line, column, message }) => `${path}:${line}:${column}: ${message}`).join("\n"));
  } catch (error) {
    throw error instanceof FileError ? new Mistake(`${path}: ${error.message}`) : error;
  }
}

function findLesson(wanted: string): Lesson {
  const lessons = listLessons();
  const words = wanted.trim().toLowerCase().replaceAll(" ", "-");
  const tests: ((lesson: Lesson) => boolean)[] = [
    ({ number, slug }) => Number(/^(\d+)(-|$)/.exec(words)?.[1]) === number || slug === words,
    ({ slug }) => slug.includes(words),
    ({ title }) => title.toLowerCase().replaceAll(" ", "-").includes(words),
  ];
  const found = tests.map((test) => lessons.filter(test)).find((matches) => matches.length > 0) ?? [];
  if (found[0] && found.length === 1) return found[0];
  if (found.length > 1) throw new Mistake(`"${wanted}" could be ${either(found.map(({ slug }) => slug))}.`);
  throw new Mistake(`There is no lesson "${wanted}". "hivesim demo" lists them, from 1 to ${lessons.length}.`);
}
