// Compiles a valid JavaScript regular expression to instructions for the matcher. Only its structure is
// read here: what one character class, escape or anchor means is left to JavaScript's own engine.

import { sum } from "../../../collections/sum.js";
import { checkLimit } from "../limits.js";

/** Jumps are relative, so a piece of a program can be repeated as it is. */
export type Instruction =
  /** Java ignores case only in ASCII, so every other character is tested by `beyondAscii`. */
  | { readonly op: "atom"; readonly ascii: RegExp; readonly beyondAscii: RegExp }
  /** `isMemoizable` if the rest of the match depends only on the place in the text, so one try there is enough. */
  | { readonly op: "fork"; readonly first: number; readonly second: number; readonly isMemoizable: boolean }
  | { readonly op: "jump"; readonly by: number }
  | { readonly op: "save"; readonly slot: number }
  /** Fails if the place is still the one saved in the slot, which ends a loop whose body matched nothing. */
  | { readonly op: "advanced"; readonly slot: number }
  | { readonly op: "back-reference"; readonly group: number }
  | { readonly op: "lookaround"; readonly body: Fragment; readonly isBehind: boolean; readonly isNegated: boolean };

export interface Fragment {
  readonly code: readonly Instruction[];
  /** The fewest and the most UTF-16 units that this fragment can match. */
  readonly least: number;
  readonly most: number;
}

const TOKEN =
  /\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\[upP]\{.*?\}|\\u\w{4}|\\x\w\w|\\c.|\\k<.*?>|\\\d+|\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:[:=!]|<[=!]|<.*?>))?|(?:[*+?]|\{[\d,]+\})\??|./gsu;
const SIMPLE_COUNTS: Readonly<Record<string, string>> = { "*": "0,", "+": "1,", "?": "0,1" };

function checkSize(instructions: number): void {
  checkLimit("patternSize", instructions, "a regular expression of more than # parts, with its counts written out");
}

function fork(first: number, second: number): Instruction {
  return { op: "fork", first, second, isMemoizable: true };
}

function unmemoized(code: readonly Instruction[]): Instruction[] {
  return code.map((instruction) => (instruction.op === "fork" ? { ...instruction, isMemoizable: false } : instruction));
}

export class Program {
  readonly code: readonly Instruction[];
  /** Group `n` has slots `2n` and `2n + 1`. The slots of loops come after all of those. */
  readonly groupCount: number;
  slotCount: number;

  private readonly tokens: readonly string[];
  /** The opening token of each group, from group 1. */
  private readonly groups: readonly string[];
  private next = 0;
  private opened = 0;

  constructor(
    source: string,
    private readonly flags: string,
  ) {
    this.tokens = source.match(TOKEN) ?? [];
    checkSize(this.tokens.length);
    this.groups = this.tokens.filter((token) => /^\((?:$|\?<[^=!])/.test(token));
    this.groupCount = this.groups.length + 1;
    this.slotCount = 2 * this.groupCount;
    const { code } = this.alternatives(0);
    this.code = this.tokens.some((token) => /^\\[1-9k]/.test(token)) ? unmemoized(code) : code;
  }

  private alternatives(depth: number): Fragment {
    checkLimit("syntaxDepth", depth, "a regular expression nested more than # deep");
    const pieces = [this.sequence(depth)];
    while (this.tokens[this.next++] === "|") pieces.push(this.sequence(depth));
    const size = sum(pieces, ({ code }) => code.length + 2) - 2;
    checkSize(size);
    const code: Instruction[] = [];
    let least = Infinity;
    let most = 0;
    for (const piece of pieces) {
      const isLast = piece === pieces.at(-1);
      if (!isLast) code.push(fork(1, piece.code.length + 2));
      for (const instruction of piece.code) code.push(instruction);
      if (!isLast) code.push({ op: "jump", by: size - code.length });
      least = Math.min(least, piece.least);
      most = Math.max(most, piece.most);
    }
    return { code, least, most };
  }

  private sequence(depth: number): Fragment {
    const code: Instruction[] = [];
    let least = 0;
    let most = 0;
    while (!["|", ")", undefined].includes(this.tokens[this.next])) {
      const piece = this.quantified(this.term(depth));
      checkSize(code.length + piece.code.length);
      for (const instruction of piece.code) code.push(instruction);
      least += piece.least;
      most += piece.most;
    }
    return { code, least, most };
  }

  private term(depth: number): Fragment {
    const token = this.tokens[this.next++] as string;
    if (/^\\[1-9k]/.test(token)) {
      const group = token[1] === "k" ? this.groups.indexOf(`(?${token.slice(2)}`) + 1 : Number(token.slice(1));
      return { code: [{ op: "back-reference", group }], least: 0, most: Infinity };
    }
    if (token[0] !== "(") {
      const width = token === "^" || token === "$" ? 0 : 1;
      const ascii = new RegExp(token, `y${this.flags}`);
      const beyondAscii = ascii.ignoreCase ? new RegExp(token, ascii.flags.replace("i", "")) : ascii;
      return { code: [{ op: "atom", ascii, beyondAscii }], least: width, most: 2 * width };
    }
    if (token === "(?:") return this.alternatives(depth + 1);
    if (/[=!]$/.test(token)) {
      const body = this.alternatives(depth + 1);
      const look = { isBehind: token[2] === "<", isNegated: token.endsWith("!") };
      return {
        code: [{ op: "lookaround", body: { ...body, code: unmemoized(body.code) }, ...look }],
        least: 0,
        most: 0,
      };
    }
    const slot = 2 * ++this.opened;
    const body = this.alternatives(depth + 1);
    return { ...body, code: [{ op: "save", slot }, ...body.code, { op: "save", slot: slot + 1 }] };
  }

  private quantified(body: Fragment): Fragment {
    const [, simple = "", counts = SIMPLE_COUNTS[simple], lazy] =
      /^(?:([*+?])|\{(.*)\})(\?)?$/.exec(this.tokens[this.next] ?? "") ?? [];
    if (counts === undefined) return body;
    this.next++;
    const [min = 0, max = min] = counts.split(",").map((count) => (count === "" ? Infinity : Number(count)));
    let turn = body.code;
    if (body.least === 0) {
      const slot = this.slotCount++;
      turn = [{ op: "save", slot }, ...unmemoized(turn), { op: "advanced", slot }];
    }
    const turns = max === Infinity ? 1 : max - min;
    checkSize(min * Math.max(body.code.length, 1) + turns * (turn.length + 1));
    const enterOrSkip = (by: number): Instruction => (lazy ? fork(by, 1) : fork(1, by));
    const code = Array.from({ length: min }, () => body.code);
    if (max === Infinity) code.push([enterOrSkip(turn.length + 2)], turn, [{ op: "jump", by: -turn.length - 1 }]);
    else for (let left = turns; left > 0; left--) code.push([enterOrSkip(left * (turn.length + 1))], turn);
    return { code: code.flat(), least: min * body.least, most: body.most && max && max * body.most };
  }
}
