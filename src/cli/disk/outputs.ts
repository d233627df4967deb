// The files that hivesim writes. An output replaces only what hivesim wrote and nobody has edited since.
import { constants } from "node:buffer";
import * as fs from "node:fs";
import { dirname } from "node:path";
import { SCENARIO_LIMITS } from "../../scenario/format/limits.js";
import { checkWritable, createFile, isTaken, statOf, writeWholeFile } from "./atomic-write.js";
import { FileError, withFileErrors } from "./file-error.js";
import { MAX_SIZE, readTextFile } from "./read-text.js";
import { type OutputKind, originOf, sealed } from "./seal.js";
import { encodeFile, type TextFile } from "./text-encoding.js";

/** The paths that a command reads, each with what to call it: "the scenario". */
export type Inputs = ReadonlyMap<string, string>;

const STANDARD_STREAMS = [1, 2];

/** A file that an option names. Make it before the run: it throws a FileError if it could not be written. */
export class Output {
  /** The standard stream that the path stands for, if that is a file which holds earlier text, as after `>>`. */
  private readonly appendsTo: number | undefined;
  /** The path began as an empty standard stream, so whatever the file holds later came from this run. */
  private readonly isOwnStream: boolean;

  constructor(
    readonly path: string,
    private readonly kind: OutputKind,
    private readonly inputs: Inputs = new Map(),
  ) {
    const old = withFileErrors(() => statOf(path));
    const stream = old?.isFile() ? STANDARD_STREAMS.find((fd) => isSameFile(old, fs.fstatSync(fd))) : undefined;
    this.isOwnStream = stream !== undefined && old?.size === 0;
    this.appendsTo = this.isOwnStream ? undefined : stream;
    this.check();
  }

  /** Checks again, as a file may have appeared during the run. */
  write(contents: string | Buffer): void {
    const bytes = sealed(this.kind, Buffer.from(contents));
    this.check();
    withFileErrors(() => {
      if (this.appendsTo === undefined) writeWholeFile(this.path, bytes);
      else fs.writeFileSync(this.appendsTo, bytes);
    });
  }

  private check(): void {
    withFileErrors(() => {
      const old = statOf(this.path);
      if (old?.isDirectory()) throw new FileError("it is a folder.");
      if (old?.isBlockDevice()) throw new FileError("it is a disk.");
      refuseInputs(this.path, this.inputs);
      if (this.appendsTo !== undefined) return;
      checkWritable(this.path);
      if (!old?.isFile() || old.size === 0 || this.isOwnStream) return;
      const isTooLarge = old.size > constants.MAX_STRING_LENGTH;
      const origin = isTooLarge ? "foreign" : originOf(this.kind, fs.readFileSync(this.path));
      const advice = "Choose another name, or remove it first.";
      if (origin === "foreign") throw new FileError(`it exists, and is no ${this.kind} that hivesim wrote. ${advice}`);
      if (origin === "edited") throw new FileError(`it has been edited since hivesim wrote it. ${advice}`);
    });
  }
}

/** Compares files and not names, so that no link or other spelling gets past. */
export function refuseInputs(path: string, inputs: Inputs): void {
  const old = withFileErrors(() => statOf(path));
  if (!old?.isFile()) return;
  for (const [input, role] of inputs) {
    if (fs.existsSync(input) && isSameFile(old, fs.statSync(input))) throw new FileError(`it is ${role}.`);
  }
}

/** Throws a FileError unless files can be written in the folder, once it is made. Changes nothing. */
export function checkFolder(folder: string): void {
  withFileErrors(() => {
    if (!isTaken(folder) && dirname(folder) !== folder) checkFolder(dirname(folder));
    else if (!fs.statSync(folder).isDirectory()) throw new FileError(`${folder} is not a folder.`);
    else fs.accessSync(folder, fs.constants.W_OK);
  });
}

export function makeFolder(folder: string): void {
  checkFolder(folder);
  withFileErrors(() => fs.mkdirSync(folder, { recursive: true }));
}

/** Writes `STEM.yaml`, or `STEM-2.yaml` and so on if that name holds something else, and gives the path. */
export function writeNewFile(stem: string, extension: string, contents: string): string {
  const bytes = Buffer.from(contents);
  return withFileErrors(() => {
    for (let copy = 1; ; copy++) {
      const path = `${stem}${copy === 1 ? "" : `-${copy}`}${extension}`;
      if (createFile(path, bytes)) return path;
      const old = fs.lstatSync(path);
      if (old.isFile() && old.size === bytes.length && fs.readFileSync(path).equals(bytes)) return path;
    }
  });
}

/** Replaces the text of a file that was read as `old`. Only for a file that the user has asked to have changed. */
export function replaceTextFile(path: string, old: TextFile, text: string): void {
  const bytes = encodeFile({ ...old, text });
  if (bytes.length > SCENARIO_LIMITS.size) throw new FileError(`It would be larger than ${MAX_SIZE}.`);
  withFileErrors(() => {
    if (!fs.statSync(path).isFile()) throw new FileError("It is not a regular file.");
    if (readTextFile(path).text !== old.text) throw new FileError("It was changed while the scenario ran.");
    writeWholeFile(path, bytes);
  });
}

/** Adds to a log that is private to its user. */
export function appendToLog(path: string, line: string): void {
  withFileErrors(() => fs.appendFileSync(path, `${line}\n`, { mode: 0o600 }));
}

/** Leaves a linked file whole: under its other name it may be another program's log. */
export function trimLog(path: string, keptLines: readonly string[]): void {
  withFileErrors(() => {
    const old = fs.lstatSync(path);
    if (old.isFile() && old.nlink === 1) writeWholeFile(path, Buffer.from(`${keptLines.join("\n")}\n`));
  });
}

function isSameFile(a: fs.Stats, b: fs.Stats): boolean {
  return a.ino === b.ino && a.dev === b.dev;
}
