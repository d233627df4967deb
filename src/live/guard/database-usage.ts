// What the run has done under one database name on one server. Nothing is forgotten when a table or the database is
// dropped: the event log still tells of it, and another connection may still hold a temporary table of that name.
import { Refusal } from "../errors.js";
import { contains, type QualifiedPath } from "./paths.js";

export class DatabaseUsage {
  /** Wherever the database, its tables and their partitions have been. */
  readonly locations: QualifiedPath[] = [];
  /** Each LOCATION that the database itself has had. */
  readonly databaseLocations: QualifiedPath[] = [];
  /** Its borrowers: external tables on files that are not the run's own. They can only be read and dropped. */
  readonly borrowers = new Set<string>();
  /** The databases that one statement has changed together with this one. */
  readonly partners = new Set<string>();
  /** Whether the run has ever created the database. */
  wasCreated = false;
  /** Whether a table may have turned external. Even a dump that leaves external tables out tells of that. */
  hasTurnedExternal = false;
  /** All the database's events after this one are the run's own. */
  private firstEventId = Number.POSITIVE_INFINITY;

  constructor(readonly database: string) {}

  addLocation(place: QualifiedPath): void {
    if (!this.locations.some((known) => contains(known, place))) this.locations.push(place);
  }

  /** A rename or an exchange takes a table or a partition to the other database, with its location. */
  link(other: DatabaseUsage): void {
    if (other === this) return;
    for (const partner of [other.database, ...other.partners]) this.partners.add(partner);
    for (const place of other.locations) this.addLocation(place);
  }

  /** A bootstrap's last event id is the only one that a client can know to come after CREATE DATABASE. */
  bootstrappedAt(eventId: number): void {
    if (this.wasCreated && eventId < this.firstEventId) this.firstEventId = eventId;
  }

  /** An incremental dump takes events by the database's name, so also those of an earlier database of that name. */
  assertOwnEvents(from: number | undefined): void {
    if (from === undefined || from >= this.firstEventId) return;
    throw new Refusal(
      `may dump events that are older than this run's ${this.database}. Start from the last_repl_id of a bootstrap dump`,
    );
  }

  /** Refuses a borrower of that name, or all if none is named. `verb` says what the statement does to it. */
  assertNoBorrower(verb: string, name?: string): void {
    const found = [...this.borrowers].find((borrower) => name === undefined || borrower === name.toLowerCase());
    if (found) throw new Refusal(`${verb} ${this.database}.${found}, whose directory was there before this run`);
  }
}
