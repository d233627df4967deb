// A backtracking matcher, as Java's is, that counts its steps. JavaScript's own cannot be stopped, and takes
// years over `(a+)+b`. This one does not try a fork twice at one place, which makes most patterns linear.

import { replaceEach } from "../../../collections/text-builder.js";
import { LIMITS, pastLimit } from "../limits.js";
import { unitsAt } from "../scalars/strings.js";
import type { Instruction, Program } from "./program.js";

export interface Match {
  readonly start: number;
  readonly end: number;
  /** Group 0 is the whole match. */
  readonly groups: readonly (string | undefined)[];
}

/** A search starts to record the forks it has tried only after this many steps. Most end sooner. */
const STEPS_BEFORE_REMEMBERING = 2000;
const MAX_REMEMBERED_BITS = 2 ** 28;

function lowerAscii(text: string): string {
  return replaceEach(text, /[A-Z]+/g, ([letters]) => letters.toLowerCase());
}

/**
 * Pairs: an instruction and a place to go on from, or the complement of a slot and its value to put back. A search may
 * leave a pair at each step, so they lie outside the heap. All searches share them, since none is ever interrupted.
 */
let undo = new Int32Array(1024);

export class Search {
  private readonly slots: number[];
  private steps = 0;
  private rememberFrom = 0;
  /** How much of `undo` is in use. */
  private top = 0;
  /** The forks already tried: one bit for each instruction at each position in the text. */
  private tried: Uint8Array | undefined;

  constructor(
    private readonly program: Program,
    private readonly text: string,
    private readonly ignoresCase: boolean,
  ) {
    this.slots = new Array(program.slotCount);
  }

  /** The first match that starts at or after `from`. */
  find(from: number): Match | undefined {
    const { text, program } = this;
    this.restart();
    for (let start = from; start <= text.length; start += unitsAt(text, start)) {
      const end = this.run(program.code, start);
      if (end < 0) continue;
      const groups: (string | undefined)[] = [text.slice(start, end)];
      for (let group = 1; group < program.groupCount; group++) groups.push(this.captured(group));
      return { start, end, groups };
    }
    return undefined;
  }

  matchesWhole(): boolean {
    this.restart();
    return this.run(this.program.code, 0, this.text.length) >= 0;
  }

  private restart(): void {
    this.slots.fill(-1);
    // The forks that led to an earlier match did not fail, so the record is cleared. Clearing counts as steps.
    this.steps += (this.tried?.length ?? 0) >> 8;
    this.tried = undefined;
    this.rememberFrom = this.steps + STEPS_BEFORE_REMEMBERING;
  }

  private captured(group: number): string | undefined {
    const end = this.slots[2 * group + 1] as number;
    return end < 0 ? undefined : this.text.slice(this.slots[2 * group], end);
  }

  /** Gives the end of the first way to match from `start`, which must be `goal` if that is given, or else -1. */
  private run(code: readonly Instruction[], start: number, goal?: number): number {
    const { text, slots } = this;
    const bottom = this.top;
    let counter = 0;
    let at = start;
    for (;;) {
      if (++this.steps > LIMITS.matchSteps) {
        throw pastLimit("matchSteps", "a regular expression that takes more than # steps on one value");
      }
      const instruction = code[counter];
      let holds = true;
      switch (instruction?.op) {
        case undefined:
          holds = at === (goal ?? at);
          if (!holds) break;
          this.top = bottom;
          return at;
        case "atom": {
          const sticky = text.charCodeAt(at) < 0x80 ? instruction.ascii : instruction.beyondAscii;
          sticky.lastIndex = at;
          holds = sticky.test(text);
          at = sticky.lastIndex;
          break;
        }
        case "fork":
          holds = !instruction.isMemoizable || this.isFirstTry(counter, at);
          if (holds) this.push(counter + instruction.second, at);
          counter += instruction.first - 1;
          break;
        case "jump":
          counter += instruction.by - 1;
          break;
        case "save":
          this.push(~instruction.slot, slots[instruction.slot] as number);
          slots[instruction.slot] = at;
          break;
        case "advanced":
          holds = slots[instruction.slot] !== at;
          break;
        case "back-reference":
          at = this.endOfBackReference(instruction.group, at);
          holds = at >= 0;
          break;
        case "lookaround":
          this.steps += slots.length;
          for (const [slot, value] of slots.entries()) this.push(~slot, value);
          holds = this.matchesLookaround(instruction, at) !== instruction.isNegated;
      }
      counter++;
      while (!holds) {
        if (this.top === bottom) return -1;
        at = undo[--this.top] as number;
        counter = undo[--this.top] as number;
        if (counter < 0) slots[~counter] = at;
        else holds = true;
      }
    }
  }

  private push(first: number, second: number): void {
    if (this.top === undo.length) {
      const full = undo;
      undo = new Int32Array(2 * full.length);
      undo.set(full);
    }
    undo[this.top++] = first;
    undo[this.top++] = second;
  }

  private isFirstTry(counter: number, at: number): boolean {
    const size = this.program.code.length;
    const bits = size * (this.text.length + 1);
    if (this.steps < this.rememberFrom || bits > MAX_REMEMBERED_BITS) return true;
    this.tried ??= new Uint8Array((bits >> 3) + 1);
    const bit = at * size + counter;
    const before = this.tried[bit >> 3] as number;
    this.tried[bit >> 3] = before | (1 << (bit & 7));
    return this.tried[bit >> 3] !== before;
  }

  private endOfBackReference(group: number, at: number): number {
    const wanted = this.captured(group);
    if (wanted === undefined) return -1;
    this.steps += wanted.length >> 4;
    const found = this.text.slice(at, at + wanted.length);
    const isSame = this.ignoresCase ? lowerAscii(found) === lowerAscii(wanted) : found === wanted;
    return isSame ? at + wanted.length : -1;
  }

  private matchesLookaround({ body, isBehind }: Instruction & { op: "lookaround" }, at: number): boolean {
    if (!isBehind) return this.run(body.code, at) >= 0;
    for (let start = at - body.least; start >= Math.max(0, at - body.most); start--) {
      const splitsPair = unitsAt(this.text, start - 1) === 2;
      if (!splitsPair && this.run(body.code, start, at) >= 0) return true;
    }
    return false;
  }
}
