// At the end of a load, each table and function is compared with what the source had at the dump's last event.
// The source's history has that moment, so whatever the source has done since makes no difference.
import { lastReplIdOf } from "../../../replicator/context/repl-state.js";
import { causeOf } from "../../compare/causes.js";
import { isFunctionGap } from "../../compare/gaps.js";
import { describeMismatches, type Mismatch, mismatchesOf } from "../../compare/mismatches.js";
import type { TableHistory } from "../../history/table-history.js";
import type { Link } from "../../links/link.js";
import { databaseMismatch, functionMismatch, NO_OBJECTS, objectsOf } from "../../snapshot/database-objects.js";
import type { Exemption } from "../../verdicts/exemptions.js";
import type { Evidence, Judge } from "../../verdicts/verdicts.js";
import { type LinkCheck, subjectOf } from "../check.js";
import { expectationFor, isObjectInOverlap, objectAsOfDump } from "./expectation.js";

/** A load skips the events up to a stamp, so one that is ahead of every dump will lose the source's next changes. */
function stampAhead({ replica, highestEventId }: Link, copy: TableHistory): number | undefined {
  if (!replica.cluster.capabilities.stampsTables) return undefined;
  const mayBeAhead = copy.highestPartitionStamp > highestEventId;
  const stamped = [copy.table, ...(mayBeAhead ? replica.cluster.catalog.partitions.list(copy.table) : [])];
  return stamped.map(lastReplIdOf).find((stamp) => stamp !== undefined && stamp > highestEventId);
}

function signatureOf({ kind, directory, detail }: Mismatch): string {
  return `${kind} ${directory} ${detail}`;
}

export class Converges implements LinkCheck {
  /** By subject, the signatures of what was wrong after the last load. */
  private readonly reported = new Map<string, ReadonlySet<string>>();

  constructor(
    private readonly link: Link,
    private readonly judge: Judge,
  ) {}

  afterLoad(): void {
    const { source, sourceDatabase, replicaDatabase, isLoading } = this.link;
    if (isLoading) {
      this.judge.skipped("unfinished-load");
      return;
    }
    source.catchUp();
    for (const name of [...new Set([...sourceDatabase.names(), ...replicaDatabase.names()])].sort()) {
      this.compareTable(name);
      this.checkStamps(name);
    }
    this.compareObjects();
  }

  private get replicaName(): string {
    return this.link.replica.cluster.name;
  }

  private compareTable(name: string): void {
    const { link, judge } = this;
    const expectation = expectationFor(link, name);
    if (typeof expectation !== "object") {
      if (expectation) judge.skipped(expectation);
      this.reported.delete(name);
      return;
    }
    const { expected, actual } = expectation;
    const exemptions = new Set<Exemption>();
    const mismatches = mismatchesOf(expected, actual, link.rules).filter((mismatch) => {
      const exemption = expectation.exempt(mismatch);
      if (exemption) exemptions.add(exemption);
      return !exemption;
    });
    for (const exemption of exemptions) judge.skipped(exemption);
    if (mismatches.length === 0 && exemptions.size === 0) judge.held();
    this.report(name, mismatches.map(signatureOf), (isNew) => {
      const news = mismatches.filter((mismatch) => isNew(signatureOf(mismatch)));
      const difference = describeMismatches(news, expected, actual);
      const original = expected?.history ?? link.sourceDatabase.lastNamed(name);
      const against = `${link.source.cluster.name} at event ${expectation.eventId}`;
      return {
        table: `${link.name}.${name}`,
        message: `After a complete load it ${difference.predicate} on ${this.replicaName}, against ${against}.`,
        cause: expectation.cause ?? causeOf(link, difference, original, link.replicaDatabase.lastNamed(name)),
        rows: difference.rows,
      };
    });
  }

  private checkStamps(name: string): void {
    const { link } = this;
    const copy = link.replicaDatabase.now(name)?.history;
    const stamp = copy && link.dump.scope.coversName(name) ? stampAhead(link, copy) : undefined;
    this.reportOne(`the stamp of ${name}`, stamp?.toString(), () => ({
      table: `${link.name}.${name}`,
      message: `On ${this.replicaName} it or a partition has repl.last.id ${stamp}, though no dump went past event ${link.highestEventId}.`,
      cause: `Loads will skip its events up to ${stamp}.`,
    }));
  }

  private compareObjects(): void {
    const { link, judge } = this;
    const { dump, replica, status = 0 } = link;
    const dueId = dump.due.eventId;
    this.reportOne("REPL STATUS", status > dueId ? String(status) : undefined, () => ({
      message: `REPL STATUS of ${link.name} on ${this.replicaName} is ${status}, though no load went past event ${dueId}.`,
      cause: `Loads will skip the source's events up to ${status}.`,
    }));
    // A dump of all databases does not list one that the source has dropped.
    const expected = dump.databases.get(link.sourceDatabase.name) ?? NO_OBJECTS;
    const actual = objectsOf(replica.cluster, link.name);
    const compare = (subject: string, mismatch: string | undefined, exemption: Exemption | false | undefined): void => {
      if (mismatch === undefined) judge.held();
      else if (exemption) judge.skipped(exemption);
      this.reportOne(subject, exemption ? undefined : mismatch, () => ({
        message: `After a complete load ${subject} ${mismatch} on ${this.replicaName}.`,
      }));
    };
    const { definition, functions } = link.sourceDatabase;
    const database = databaseMismatch(objectAsOfDump(link, definition, expected.database), actual.database);
    compare(`the database ${link.name}`, database, isObjectInOverlap(link, definition) && "bootstrap-overlap");
    for (const name of new Set([...functions.keys(), ...expected.functions.keys(), ...actual.functions.keys()])) {
      const history = functions.get(name);
      const [original, copy] = [
        objectAsOfDump(link, history, expected.functions.get(name)),
        actual.functions.get(name),
      ];
      if (!original && !copy) {
        this.reported.delete(`the function ${link.name}.${name}`);
        continue;
      }
      const isGap = original && !copy && isFunctionGap(link, original, dueId);
      const exemption = isObjectInOverlap(link, history) ? "bootstrap-overlap" : isGap && "not-replicated";
      compare(`the function ${link.name}.${name}`, functionMismatch(original, copy, replica.cluster), exemption);
    }
  }

  private reportOne(subject: string, signature: string | undefined, evidence: () => Evidence): void {
    this.report(subject, signature === undefined ? [] : [signature], evidence);
  }

  private report(
    subject: string,
    signatures: string[],
    evidence: (isNew: (signature: string) => boolean) => Evidence,
  ): void {
    const known = this.reported.get(subject);
    if (signatures.length === 0) {
      this.reported.delete(subject);
      return;
    }
    this.reported.set(subject, new Set(signatures));
    const isNew = (signature: string): boolean => !known?.has(signature);
    if (signatures.some(isNew)) this.judge.violated(subjectOf(this.link, subject), () => evidence(isNew));
    else this.judge.skipped("already-reported");
  }
}
