import * as z from "zod";

/** A short run would not win back the time that compiling takes. */
const USES_BEFORE_COMPILING = 100;

const schemas = new Map<z.ZodType, { uses: number; best: z.ZodType }>();

/** The schema, as generated code once it is in heavy use. Its results and errors are the same. */
export function compiled<T>(schema: z.ZodType<T>): z.ZodType<T> {
  let entry = schemas.get(schema);
  if (!entry) {
    entry = { uses: 0, best: schema };
    schemas.set(schema, entry);
  }
  // The browser's pages forbid generated code.
  if (++entry.uses === USES_BEFORE_COMPILING && !z.config().jitless) entry.best = z.compile(schema);
  return entry.best as z.ZodType<T>;
}
