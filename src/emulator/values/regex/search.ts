// A backtracking matcher, as Java's is, that counts its steps. JavaScript's own cannot be stopped, and takes
// years over `(a+)+b`. This one does not try a fork twice at one place, which makes most patterns linear.
import { LIMITS, pastLimit } from "../limits.js";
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
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

export class Search {
  private readonly slots: number[];
  private steps = 0;
  private rememberFrom = 0;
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
    for (let start = from; start <= text.length; start += (text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1) {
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
    // Pairs: an instruction and a place to go on from, or the complement of a slot and its value to put back.
    const undo: number[] = [];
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
          if (at === (goal ?? at)) return at;
          holds = false;
          break;
        case "atom": {
          const sticky = text.charCodeAt(at) < 0x80 ? instruction.ascii : instruction.beyondAscii;
          sticky.lastIndex = at;
          holds = sticky.test(text);
          at = sticky.lastIndex;
          break;
        }
        case "fork":
          holds = !instruction.isMemoizable || this.isFirstTry(counter, at);
          if (holds) undo.push(counter + instruction.second, at);
          counter += instruction.first - 1;
          break;
        case "jump":
          counter += instruction.by - 1;
          break;
        case "save":
          undo.push(~instruction.slot, slots[instruction.slot] as number);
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
          for (const [slot, value] of slots.entries()) undo.push(~slot, value);
          holds = this.matchesLookaround(instruction, at) !== instruction.isNegated;
      }
      counter++;
      while (!holds) {
        if (undo.length === 0) return -1;
        at = undo.pop() as number;
        counter = undo.pop() as number;
        if (counter < 0) slots[~counter] = at;
        else holds = true;
      }
    }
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
      const splitsPair = (this.text.codePointAt(start - 1) ?? 0) > 0xffff;
      if (!splitsPair && this.run(body.code, start, at) >= 0) return true;
    }
    return false;
  }
}
