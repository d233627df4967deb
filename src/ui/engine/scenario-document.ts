// A scenario's text while it is being changed. Comments stay, and so does every value as it was typed.
import { type Document, isMap, isNode, isScalar, isSeq, parseDocument, type YAMLMap, type YAMLSeq } from "yaml";
import type { Path } from "../../scenario/format/problem.js";
import { EXPECTATIONS } from "../../scenario/write/outcome-to-keys.js";

/** Why the user's action cannot be written into the scenario. */
export class EditRefused extends Error {
  override readonly name = "EditRefused";
}

export const NARRATION: readonly string[] = ["note", "ask"];

/** Every value is text, as in the file. */
export type StepData = Readonly<Record<string, string | Readonly<Record<string, string>>>>;

/** Where a user's action was written. */
export interface Placement {
  /** The index of the step at whose end the action is complete. */
  readonly top: number;
  readonly notice?: string;
}

export function failpointSpec(point: string, nth: number): StepData[string] {
  return nth === 1 ? point : { at: point, nth: String(nth) };
}

/** Moves what a step expects to the step in which its work now ends. */
export function moveExpectations(from: YAMLMap, to: YAMLMap): void {
  for (const key of [...EXPECTATIONS, "breaks"]) {
    if (from.has(key)) to.set(key, from.get(key, true));
    from.delete(key);
  }
}

export class ScenarioDocument {
  private readonly document: Document;
  readonly steps: unknown[];

  constructor(text: string) {
    // Any other schema would write 007 back as 7.
    this.document = parseDocument(text, { schema: "failsafe" });
    const steps = this.document.get("steps", true);
    if (!isSeq(steps)) throw new EditRefused('"steps" is an alias. Write it out in the editor first.');
    this.steps = steps.items;
    if (steps.items.length === 0) steps.flow = false;
  }

  create(data: StepData): YAMLMap {
    return this.document.createNode(data) as YAMLMap;
  }

  /** Undefined for an alias, and for a map that others share or that merges another. */
  mapAt(path: Path): YAMLMap | undefined {
    const node = path.length === 0 ? this.document.contents : this.document.getIn(path, true);
    return isMap(node) && !node.anchor && !node.has("<<") ? node : undefined;
  }

  /** The value as plain data, with its aliases written out. */
  dataAt(path: Path): unknown {
    const node = this.document.getIn(path, true);
    return isNode(node) ? node.toJS(this.document) : undefined;
  }

  set(map: YAMLMap, key: string, value: string | object): void {
    const node = this.document.createNode(value, { flow: true, aliasDuplicateObjects: false });
    const isNew = !map.has(key);
    map.set(key, node);
    // At the top level, `steps` stays last.
    if (isNew && map === this.document.contents) {
      const stepsAt = map.items.findIndex((pair) => String(pair.key) === "steps");
      map.items.splice(stepsAt, 0, ...map.items.splice(-1));
    }
  }

  /** The words of a list, or the one word that stands for it. */
  words(map: YAMLMap, key: string): string[] {
    const node: unknown = map.get(key, true);
    if (isScalar(node)) return [String(node.value)];
    return isSeq(node) ? (node as YAMLSeq).items.map(String) : [];
  }

  toString(): string {
    try {
      // A folded line would let a `--` comment swallow the SQL after it.
      return this.document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false });
    } catch {
      throw new EditRefused(
        "This would remove an anchor that an alias needs. Write the alias out in the editor first.",
      );
    }
  }
}
