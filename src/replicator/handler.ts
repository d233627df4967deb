import { UnsupportedError } from "../emulator/errors.js";
import type { ReplHandler } from "../emulator/hiveql/context.js";

export const replHandler: ReplHandler = () => {
  throw new UnsupportedError("REPL statements");
};
