// To add an action, define it in a file of this folder and list it in actions.ts. The validator,
// the JSON Schema and the runner all work from that definition.
import * as z from "zod";
import type { Result } from "../../emulator/values/result.js";
import type { DataMap } from "../format/data.js";
import { ALWAYS, MODIFIERS, type Modifier, type Modifiers } from "../format/modifiers.js";
import type { StepContext } from "../state/step-context.js";

interface Traits {
  /** The key that selects it. */
  readonly name: string;
  /** Keys whose values name clusters. */
  readonly clusterKeys?: readonly string[];
  /** Its value is SQL, which YAML must not have changed. */
  readonly takesSql?: boolean;
  /** Its value names a file beside the scenario. */
  readonly takesFile?: boolean;
  /** Its value names a thing of this kind, such as "stream", and makes it if it is new. */
  readonly declares?: string;
  /** Its value names a thing of one of these kinds, made by an earlier step. */
  readonly refersTo?: readonly string[];
  /** It goes on with a background step, so its `hold` and `fault` are aimed at that step. */
  readonly resumes?: boolean;
}

/** What is known of a step before anything runs. */
interface Surroundings {
  readonly clusterNames: readonly string[];
  /** No earlier step can have made the thing that it `declares`. */
  readonly isNew: boolean;
}

interface Definition<Keys extends z.ZodRawShape> extends Traits {
  /** Its own keys, the one that selects it included. */
  readonly keys: Keys;
  /** Those that suit it, besides `note`, `ask` and `breaks`. */
  readonly modifiers: readonly Modifier[];
  /** Throws the Mistake that `run` is sure to meet, so that the file is refused before anything runs. */
  check?(step: z.output<z.ZodObject<Keys>> & Modifiers, surroundings: Surroundings): void;
  /** Throws what makes the step fail. Work that passes points or waits goes through `context.perform`. */
  // biome-ignore lint/suspicious/noConfusingVoidType: an action without rows need not return
  run(step: z.output<z.ZodObject<Keys>> & Modifiers, context: StepContext): Result | void;
}

export interface Action<Own = unknown> extends Traits {
  readonly schema: z.ZodObject & z.ZodType<Modifiers & DataMap>;
  check?(step: Own & Modifiers & DataMap, surroundings: Surroundings): void;
  run(step: Own & Modifiers & DataMap, context: StepContext): Result | undefined;
}

const OPTIONAL_MODIFIERS = Object.entries(MODIFIERS).map(([key, schema]) => [key, schema.optional()] as const);

export function defineAction<Keys extends z.ZodRawShape>({
  keys,
  modifiers,
  ...rest
}: Definition<Keys>): Action<z.output<z.ZodObject<Keys>>> {
  const suited: readonly string[] = [...modifiers, ...ALWAYS];
  const optional = OPTIONAL_MODIFIERS.filter(([key]) => suited.includes(key) && !Object.hasOwn(keys, key));
  const schema: z.ZodObject = z.strictObject({ ...keys, ...Object.fromEntries(optional) });
  return { ...rest, schema } as Action;
}
