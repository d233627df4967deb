// What a correct load makes of the source: the ways in which a faithful copy differs from its original.

import { isWithin, splitUri } from "../../emulator/hdfs/paths.js";
import { isTrue, kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Constraint, Table } from "../../emulator/metastore/objects/objects.js";
import type { Conf } from "../../emulator/versions/conf.js";
import type { ClusterHistory } from "../history/cluster-history.js";

const BASE_DIRECTORY = "hive.repl.replica.external.table.base.dir";
const STRICT = "hive.strict.managed.tables";

export class LoadRules {
  /** The base directories that loads have used for external tables. A table stays below the one that it got. */
  private readonly externalRoots = new Set<string>();
  private hasStrictLoad = false;

  constructor(
    private readonly source: ClusterHistory,
    private readonly replica: ClusterHistory,
    private readonly dbName: string,
  ) {}

  /** Takes in the settings of a load into the database. `home` is the cluster that runs the statement. */
  loadsWith(conf: Conf, home: ClusterHistory): void {
    const { inspector } = (conf.own()["fs.defaultFS"] === undefined ? home : this.replica).cluster;
    this.externalRoots.add(inspector.qualify(`${conf.text(BASE_DIRECTORY)}/`));
    this.hasStrictLoad ||= conf.flag(STRICT);
  }

  /** Whether a load mirrors the table's directory to the same path, and does not put it in the replica's warehouse. */
  isMirrored(original: Table): boolean {
    return kindOf(original) === "external" && this.source.cluster.capabilities.externalTableReplication;
  }

  /** Before Hive 4, DEFAULT and CHECK constraints have no event and no place in a dump. */
  carries({ kind }: Constraint): boolean {
    const isExpression = kind === "default" || kind === "check";
    return (
      !isExpression || [this.source, this.replica].every(({ cluster }) => cluster.capabilities.replicatesExpressions)
    );
  }

  /** The copy of a plain table, once converted, keeps its rows in deltas, which only a transactional table can read. */
  hasLostConversion(copy: Table): boolean {
    return kindOf(copy) === "managed" && this.replica.table(copy)?.definitions.hasBeenTransactional === true;
  }

  allowsKind(original: Table, copy: Table): boolean {
    const [from, to] = [kindOf(original), kindOf(copy)];
    if (from === to) return true;
    // A version that cannot replicate external tables sends them as managed ones.
    const arrivesPlain = from === "managed" || (from === "external" && !this.isMirrored(original));
    if (!arrivesPlain || to === "view") return false;
    if (to === "managed") return true;
    const converts = this.hasStrictLoad || this.replica.wasUpgraded || this.replica.cluster.conf.flag(STRICT);
    return converts && (to !== "external" || isTrue(copy.parameters, "external.table.purge"));
  }

  /** Where a load puts the copy of a mirrored directory. */
  mirrorsOf(location: string): string[] {
    const { inspector, conf } = this.replica.cluster;
    const roots = this.externalRoots.size > 0 ? [...this.externalRoots] : [conf.text(BASE_DIRECTORY)];
    return roots.map((root) => inspector.qualify(`${root}/${splitUri(location)[1]}`));
  }

  /** Whether a load may have put a table there that is not mirrored: in a directory of the replica's database. */
  isInDatabase(location: string): boolean {
    const { catalog, conf, inspector } = this.replica.cluster;
    const externalWarehouse = conf.text("hive.metastore.warehouse.external.dir");
    const database = catalog.databases.get(this.dbName);
    const directories = [
      database?.locationUri,
      database?.managedLocationUri,
      externalWarehouse && inspector.qualify(externalWarehouse),
      ...this.replica.database(this.dbName).formerLocations,
    ];
    return directories.some((directory) => directory && isWithin(location, directory));
  }
}
