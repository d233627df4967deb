// A replica never goes back. Rows that are older than REPL STATUS already break point-in-time. This check catches the
// rest: a status that is lowered, and an event that is applied and then undone before its stamp.

import type { Link } from "../links/link.js";
import { describeDifference, kindOfDifference } from "../snapshot/difference.js";
import type { Evidence, Judge } from "../verdicts/verdicts.js";
import { type LinkCheck, subjectOf } from "./check.js";
import type { PointInTime } from "./point-in-time.js";

/** This check reads the moments that `pointInTime` found, so it must run after that check. */
export function monotonic(link: Link, judge: Judge, pointInTime: PointInTime): LinkCheck {
  const replica = link.replica.cluster.name;
  let status: number | undefined;
  let reached = 0;

  function takenBack(moment: number): Evidence {
    const message = `${link.name} on ${replica} has shown the source at event ${reached}, and now shows it at ${moment}.`;
    const [name = ""] = link.sourceDatabase.changedBetween(moment, reached);
    const [expected, actual] = [link.sourceDatabase.asOfEvent(name, reached), link.replicaDatabase.now(name)];
    const kind = kindOfDifference(expected, actual);
    const rows = kind && describeDifference(kind, expected, actual).rows;
    return { table: `${link.name}.${name}`, message, rows };
  }

  return {
    look() {
      if (status !== undefined && (link.status ?? -1) < status) {
        const message = `REPL STATUS of ${link.name} on ${replica} went back from ${status} to ${link.status ?? "NULL"}.`;
        const cause = link.isLoading
          ? `The load of ${link.dump.directory} had not finished.`
          : (link.replica.lastRewrite ?? "No load was running, so a statement on the replica changed repl.last.id.");
        judge.violated(subjectOf(link, "REPL STATUS"), () => ({ message, cause }));
        reached = 0;
      } else if (status !== undefined && link.status !== status) judge.held();
      status = link.status;
      const { moments } = pointInTime;
      const moment = moments.find((candidate) => candidate >= reached) ?? moments.at(-1);
      if (moment === undefined) return;
      if (moment < reached && link.sourceDatabase.changedBetween(moment, reached).length > 0)
        judge.violated(subjectOf(link, "its moment"), () => takenBack(moment));
      reached = moment;
    },
  };
}
