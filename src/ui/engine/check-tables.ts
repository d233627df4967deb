// `hivesim check` on pasted DDL.
import { InputError } from "../../check/input/input-file.js";
import { checkWarehouse } from "../../check/report/check.js";
import { checkPage } from "../../check/report/page.js";
import type { CheckReply, CheckRequest } from "./messages.js";

/** `loadEngine` must have finished. */
export function checkTables({ ddl, ...options }: CheckRequest): CheckReply {
  try {
    const { report } = checkWarehouse({ ddl: [{ name: "the pasted text", text: ddl }] }, options);
    return { kind: "checked", html: checkPage(report, "the hivesim playground") };
  } catch (error) {
    if (error instanceof InputError) return { kind: "refused", message: `Nothing was checked: ${error.message}` };
    throw error;
  }
}
