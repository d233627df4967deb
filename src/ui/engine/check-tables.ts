// `hivesim check` on pasted DDL.
import { InputError } from "../../check/input/input-file.js";
import { checkWarehouse } from "../../check/report/check.js";
import { checkPage } from "../../check/report/page.js";
import type { CheckReply, CheckRequest } from "./messages.js";

/** The check's advice names the command's options. A sentence that holds one of these texts is replaced. */
const ADVICE: readonly (readonly [ofCommand: string, ofPage: string])[] = [
  ["Leave out --external-tables", "Leave them out, or choose an upgrade."],
  ["Leave out --to.", 'Choose "no upgrade".'],
  ["--external-tables rehearses", 'Tick "The policies include external tables" to rehearse that.'],
  [" to --from.", 'If it comes from an older version, choose that under "Runs on".'],
  [" to --hivevar.", "Write its variables out."],
  [" to --owners.", "Only the command hivesim check can read who owns your directories."],
  [" to --site.", "Only the command hivesim check can read your hive-site.xml."],
];

function forPage(text: string): string {
  const reword = (sentence: string): string => ADVICE.find(([words]) => sentence.includes(words))?.[1] ?? sentence;
  return text
    .split(/(?<=\.) /)
    .map(reword)
    .join(" ");
}

/** `loadEngine` must have finished. */
export function checkTables({ ddl, ...options }: CheckRequest): CheckReply {
  try {
    const { report } = checkWarehouse({ ddl: [{ name: "the pasted text", text: ddl }] }, options);
    const reworded = {
      ...report,
      tables: report.tables.map((table) => ({ ...table, remedy: table.remedy && forPage(table.remedy) })),
      unread: report.unread.map(forPage),
      assumptions: report.assumptions.map(forPage),
    };
    return { kind: "checked", html: checkPage(reworded, "the hivesim playground") };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { kind: "refused", message: `Nothing was checked: ${forPage(error.message)}` };
  }
}
