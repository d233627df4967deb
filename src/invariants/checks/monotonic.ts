// A replica that falls back further than its status breaks point-in-time. This catches the rest: a
// status that is lowered, and an event that was applied, is not stamped yet, and is taken back.
import { describeDifference, kindOfDifference } from "../difference.js";
import type { Link } from "../link.js";
import type { Violation } from "../violation.js";
import type { LinkCheck, Report } from "./check.js";
import type { PointInTime } from "./point-in-time.js";

/** It must look after `pointInTime` has. */
export function monotonic(link: Link, report: Report, pointInTime: PointInTime): LinkCheck {
  const replica = link.replica.cluster.name;
  let status: number | undefined;
  let reached = 0;

  function takenBack(moment: number): Violation {
    const message = `${link.name} on ${replica} has shown the source at event ${reached}, and now shows it at ${moment}.`;
    const [name = ""] = link.sourceDatabase.changedBetween(moment, reached);
    const [expected, actual] = [link.sourceDatabase.asOfEvent(name, reached), link.replicaDatabase.now(name)];
    const kind = kindOfDifference(expected, actual);
    const rows = kind && describeDifference(kind, expected, actual).rows;
    return { invariant: "monotonic", table: `${link.name}.${name}`, message, rows };
  }

  return {
    look() {
      if (status !== undefined && (link.status ?? -1) < status) {
        const message = `REPL STATUS of ${link.name} on ${replica} went back from ${status} to ${link.status ?? "NULL"}.`;
        const cause = link.isLoading
          ? `The load of ${link.dump.summary.dumpDir} had not finished.`
          : "No load was running, so a statement on the replica changed repl.last.id.";
        report({ invariant: "monotonic", message, cause });
        reached = 0;
      }
      status = link.status;
      const { moments } = pointInTime;
      const moment = moments.find((candidate) => candidate >= reached) ?? moments.at(-1);
      if (moment === undefined) return;
      if (moment < reached && link.sourceDatabase.changedBetween(moment, reached).length > 0) report(takenBack(moment));
      reached = moment;
    },
  };
}
