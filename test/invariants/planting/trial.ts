// Plays a fuzzed run again with one harm planted in it, and tells what became of the harm.
import { kindOf } from "../../../src/emulator/metastore/objects/kinds.js";
import { Harness } from "../../../src/fuzz/operator/harness.js";
import { Operator } from "../../../src/fuzz/operator/operator.js";
import { checkProgress } from "../../../src/fuzz/operator/progress.js";
import { FindingError } from "../../../src/fuzz/results/finding.js";
import { expectationFor, isObjectInOverlap } from "../../../src/invariants/checks/converges/expectation.js";
import { hasOwnWriteIds } from "../../../src/invariants/compare/gaps.js";
import { mismatchesOf } from "../../../src/invariants/compare/mismatches.js";
import { Replica } from "./replica.js";
import { seededRng } from "./seeded-rng.js";

/** A step that does nothing. It keeps the steps of a run and its twin in line, and lets the checker look. */
const IDLE = { advance: "0s" };
const REBUILT = "the operator rebuilt the replica";
const DROPPED = "its table was dropped or replaced";

/** One play of a run, from its start to the end of the first load whose dump began after `moment`. */
class Play {
  violations = [];
  /** By process, its cluster and its last statement. */
  statements = new Map();
  /** The replica, and the checker's skips, as that load ended. */
  ending;
  /** The error of one of the link's dumps or loads, which no fault accounts for. */
  cycleError;
  /** The last thing that ended a step of the operator. */
  finding;

  constructor({ run, moment, linkName, harm }) {
    this.harness = new Harness(run.setup);
    this.operator = new Operator(this.harness);
    this.link = this.operator.links.get(linkName);
    this.harm = harm;
    this.remaining = run.actions.slice(moment);
    this.harness.sim.listeners.push(({ type, process, cluster, sql }) => {
      if (type === "statement") this.statements.set(process, `${cluster} ${sql.replaceAll("`", "")}`);
    });
    this.operator.begin();
    for (const action of run.actions.slice(0, moment)) this.operator.perform(action);
  }

  get replica() {
    return new Replica(this.harness, this.link);
  }

  /** The checker's side of the link. */
  get linked() {
    return this.harness.runner.invariants.links.into(this.link.route.to, this.link.route.into);
  }

  /** Tells whether the harm is real: Hive took it, and the replica has changed. */
  plant(target) {
    const { harm, harness, link } = this;
    const before = this.replica.describe(harm.family);
    const sql = harm.plant(target, this.replica);
    let isRefused = false;
    const explain = () => {
      isRefused = true;
      return "refused";
    };
    const isSql = typeof sql === "string";
    const isChanged = () => this.replica.describe(harm.family) !== before;
    if (!isSql && !isChanged()) return false;
    this.attempt(() => (isSql ? harness.sql(sql, link.route.to, { explain }) : harness.run(IDLE)));
    return !isRefused && isChanged();
  }

  /** Begins to follow the link's next cycle, and what is said about the target. */
  watch({ table, udf, subject }) {
    const { harness, link, harm } = this;
    const { from, to, database, into } = link.route;
    const { tables, databases } = harness.cluster(to).catalog;
    this.names = new Set([table?.tableName ?? subject]);
    this.originals = (table && this.linked?.originalsOf(table.tableName)) ?? [];
    const tableId = table && tables.idOf(table);
    const databaseId = databases.idOf(into);
    // The copy or its original may be renamed before the harm is reported.
    for (const [name, dbName] of table
      ? [
          [to, into],
          [from, database],
        ]
      : []) {
      const store = harness.cluster(name).catalog.tables;
      const followedId = store.idOf({ dbName, tableName: table.tableName });
      store.observers.push((id, now) => id === followedId && now && this.names.add(now.tableName));
    }
    const fate = () => {
      if (databases.idOf(into) !== databaseId) return REBUILT;
      if (!table) return "a load set it right";
      if (!tables.byId(tableId)) return DROPPED;
      return kindOf(table) === "external" ? "a load set its external table right" : "a load set its table right";
    };
    const lastIds = new Map();
    const ofCycle = new RegExp(`^(${to} REPL LOAD (${into}|FROM)|${from} REPL DUMP ${database})`);
    harness.sim.listeners.push((event) => {
      const { type, cluster, process, dumpDir } = event;
      const isOurLoad = cluster === to && (event.database ?? database) === into;
      if (type === "violation" && !this.isOverdue) this.violations.push(event.violation);
      else if (type === "dump-started" && cluster === from) lastIds.set(dumpDir, 0);
      else if (type === "dump-finished" && lastIds.has(dumpDir)) lastIds.set(dumpDir, event.lastReplId);
      else if (type === "statement-failed" && ofCycle.test(this.statements.get(process)))
        this.lastCycleError = event.message;
      // One step can hold several cycles, and what only a later one finds comes too late.
      else if (type === "load-started" && isOurLoad && this.ending) this.isOverdue = !this.ending.hasViolations;
      else if (type === "load-finished" && isOurLoad && lastIds.has(dumpDir)) {
        this.ending ??= {
          replica: this.replica.describe(harm.family, lastIds.get(dumpDir)),
          source: new Replica(harness, { route: { from, to: from, into: database } }).describe(),
          fate: fate(),
          stepCount: harness.stepCount,
          hasViolations: harness.runner.invariants.counts().some(({ violated }) => violated > 0),
          skips: this.skips(),
          exemption: this.exemptionOf({ udf, subject }),
        };
      }
    });
  }

  goOn() {
    const steps = this.remaining.map((action) => () => this.operator.perform(action));
    // The fuzzer's own ending stops early if the harm has reached the source, so the link gets one more cycle.
    for (const step of [...steps, () => checkProgress(this.operator), () => this.link.catchUp()]) {
      if (this.ending || this.cycleError || this.violations.length > 0) return;
      this.attempt(step);
    }
  }

  /** A query or a compaction may fail on the harm. That is not the checker's doing, so the run goes on. */
  attempt(step) {
    try {
      step();
    } catch (error) {
      if (!(error instanceof FindingError)) throw error;
      this.finding = error.finding.message;
      if (!this.ending && this.lastCycleError && this.finding.includes(this.lastCycleError))
        this.cycleError = this.finding;
    }
  }

  /** The exemption that the checker claims for the whole target, if any. */
  exemptionOf({ udf, subject }) {
    const { linked, names } = this;
    const { definition, functions } = linked.sourceDatabase;
    if (udf || subject === linked.name)
      return isObjectInOverlap(linked, udf ? functions.get(subject) : definition) ? "bootstrap-overlap" : undefined;
    const originals = [...names].flatMap((name) => linked.originalsOf(name));
    if (this.harm.family === "write ids" && originals.some((original) => hasOwnWriteIds(linked, original)))
      return "converted-copy";
    const expectations = [...names].map((name) => expectationFor(linked, name));
    // Of a table that has just turned external and left the scope, only the rows are still judged.
    const hasLeftScope = expectations.some((each) => each?.exempt?.({ kind: "kind" }) === "out-of-scope");
    if (hasLeftScope && this.harm.family === "definitions") return "out-of-scope";
    return expectations.find((each) => typeof each === "string");
  }

  /** By mismatch, the exemptions that `converges` claims in the target's tables, which for the database are all. */
  skips() {
    const { linked } = this;
    const skips = new Map();
    for (const name of this.names.has(linked.name) ? linked.sourceDatabase.names() : this.names) {
      const expectation = expectationFor(linked, name);
      if (typeof expectation !== "object") continue;
      for (const mismatch of mismatchesOf(expectation.expected, expectation.actual, linked.rules))
        skips.set(`${name} ${mismatch.kind} ${mismatch.directory} ${mismatch.detail}`, expectation.exempt(mismatch));
    }
    return skips;
  }

  /** Whether a violation names the target. A harm to the database itself may show anywhere in its link. */
  isAboutTarget({ invariant, table, message }) {
    const { into } = this.link.route;
    // In a chain, the next cluster's load may be the first to meet the harm.
    const clusters = [this.link, ...this.link.followers].map(({ route }) => route.to);
    const isNamed = (name) => name === into || table?.endsWith(`.${name}`) || message.includes(`${into}.${name} `);
    // A copy that points at the source makes the load write there, and the violation names the source's table.
    const isThere = invariant === "contained" || new RegExp(`\\bon (${clusters.join("|")})\\b`, "i").test(message);
    // The source may have renamed the original before the harm.
    const originalNames = this.originals.map((original) => original.table.tableName);
    return isThere && [...this.names, ...originalNames].some(isNamed);
  }
}

function playing(planting, use) {
  const play = new Play(planting);
  try {
    return use(play);
  } finally {
    play.harness.close();
  }
}

/** Of a harm that nothing reported. The twin is the same run with no harm in it. */
function judgeByTwin(harmed, twin) {
  if (!harmed.ending || !twin.ending)
    return {
      outcome: "missed",
      detail: `No cycle ended: ${harmed.finding}`,
    };
  const [found, wanted] = [harmed.ending, twin.ending];
  // A harm can delay a step, or let a drop reach the source's files. The twin then differs anyway, and only a drop is proof.
  const hasDiverged = found.stepCount !== wanted.stepCount || found.source !== wanted.source;
  const isDropped = hasDiverged && [REBUILT, DROPPED].includes(found.fate);
  if (found.replica === wanted.replica || isDropped) return { outcome: "gone", detail: found.fate };
  // Only a skip that the harm has caused, or changed, can stand for it.
  const surplus = (skips, others) => [...skips].flatMap(([key, exemption]) => (!others.has(key) && exemption) || []);
  const exemption = surplus(found.skips, wanted.skips)[0] ?? surplus(wanted.skips, found.skips)[0] ?? found.exemption;
  if (exemption) return { outcome: "exempt", detail: exemption };
  const [lines, twinLines] = [found, wanted].map(({ replica }) => replica.split("\n"));
  const at = lines.findIndex((line, index) => line !== twinLines[index]);
  return { outcome: "missed", detail: `It has ${lines[at]?.trim()} where its twin has ${twinLines[at]?.trim()}` };
}

/** Gives `outcome` and `detail`, or nothing if the harm turned out not to be real. */
export function tryHarm(planting) {
  return playing(planting, (harmed) => {
    const target = seededRng(planting.roll).pick(planting.harm.targetsOn(harmed.replica));
    harmed.watch(target);
    if (!harmed.plant(target)) return undefined;
    harmed.goOn();
    const { violations, cycleError } = harmed;
    const violation = violations.find((each) => harmed.isAboutTarget(each));
    if (violation) return { outcome: "reported", detail: violation.invariant };
    if (cycleError) return { outcome: "failed", detail: cycleError };
    if (violations.length > 0) return { outcome: "missed", detail: `Something else was blamed: ${harmed.finding}` };
    return playing(planting, (twin) => {
      twin.watch(target);
      twin.harness.run(IDLE);
      twin.goOn();
      return judgeByTwin(harmed, twin);
    });
  });
}
