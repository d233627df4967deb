/** Why real Hive could not be started or recorded. It is shown without a stack. */
export class HarnessError extends Error {
  override readonly name = "HarnessError";
}
