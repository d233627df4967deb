import type { CalendarName } from "../values/conversion/calendars.js";

/** What differs between versions, each named for its behaviour. Code asks for one of these, never for a version. */
export interface Capabilities {
  // Transactions

  /** Each table counts its own write ids. Without it, a transaction's id serves as its write id in every table. */
  readonly perTableWriteIds: boolean;
  /** Every statement opens a transaction. Without it, only a write to a transactional table does. */
  readonly txnPerStatement: boolean;
  /** Transactions, write ids and transactional writes are events in the notification log. */
  readonly txnEvents: boolean;
  /** TXNS has each transaction's type, and the reason of each abort. The abort of one that is not open is not logged. */
  readonly txnTypesAndReasons: boolean;
  /**
   * The reaper and the cleaners of the transaction tables are services of their own, and a committed transaction
   * stays in TXNS until they come. Without it, the initiator does their work, or they run only beside it.
   */
  readonly houseKeeperServices: boolean;
  /** An update takes an EXCL_WRITE lock, and one that had to wait starts afresh, so no commit meets a write conflict. */
  readonly exclusiveWriteLocks: boolean;
  /** ALTER TABLE of a transactional table's partitions, storage, owner or constraints takes a write id too. */
  readonly everyAlterTakesWriteId: boolean;

  // Transactional tables

  /** Only a bucketed ORC table can be transactional. */
  readonly acidNeedsBuckets: boolean;
  /** A transactional table can be insert-only, in any file format. */
  readonly insertOnlyTables: boolean;
  /** SET TBLPROPERTIES checks `transactional` and `transactional_properties` against the table's kind when it compiles. */
  readonly checksAcidProperties: boolean;
  /** A table with `_copy_N` files can be made transactional. */
  readonly convertsCopyFiles: boolean;
  /** A table that becomes insert-only has its files moved into a delta, and an insert-only one can become full ACID. */
  readonly convertsInsertOnly: boolean;
  /** INSERT OVERWRITE of a transactional table writes a new base. */
  readonly acidOverwrite: boolean;
  /** A clause of a multi-insert knows its own statement id when it lists its files, unless it names a partition. */
  readonly findsStatementIds: boolean;
  /** LOAD DATA, IMPORT and ADD PARTITION ... LOCATION put files into a transactional table under a write id. */
  readonly acidLoad: boolean;
  /** EXPORT of a transactional table reads a snapshot. Without it, the directories are copied whatever has committed. */
  readonly acidExport: boolean;
  /** CONCATENATE of a transactional table is a major compaction. */
  readonly concatenateCompacts: boolean;
  /** The compactor is Hive 4's: its worker runs in a transaction, and its cleaner also looks for aborted writes. */
  readonly compactsInTxn: boolean;
  /** EXCHANGE PARTITION refuses transactional tables. */
  readonly refusesAcidExchange: boolean;

  // Other tables and statements

  /** A database belongs to a catalog, which its dump names. */
  readonly catalogs: boolean;
  /** A database has one location for its external tables, and another for its managed ones. */
  readonly managedLocations: boolean;
  /** DROP DATABASE ... CASCADE leaves the tables to the metastore, which first checks that the database may go. */
  readonly cascadesInMetastore: boolean;
  /** DROP TABLE takes a shared lock on the table's database too. */
  readonly dropLocksDatabase: boolean;
  /** Every managed table that is not transactional becomes external and follows renames, and each kind keeps to its own warehouse. */
  readonly transformsTables: boolean;
  /** Tables have keys and other constraints, and the notification log has events for them. */
  readonly constraints: boolean;
  /** New tables get `bucketing_version` 2, so their rows are bucketed by Murmur3. */
  readonly murmurBucketing: boolean;
  /** `external.table.purge` makes an external table own its data. */
  readonly externalTablePurge: boolean;
  /** The check of a column's new type lets only a wider one pass. Without it, any primitive type may become any other. */
  readonly widensColumnsOnly: boolean;
  /** A renamed managed table moves only from its default location. Without it, it moves from anywhere. */
  readonly renameKeepsOwnLocation: boolean;
  /** CREATE TABLE AS SELECT refuses a LOCATION that has files. Without it, they are replaced. */
  readonly ctasNeedsEmptyDirectory: boolean;
  /** CREATE TABLE AS SELECT refuses a bare NULL. Without it, the column has the type VOID. */
  readonly refusesVoidColumns: boolean;
  /** The property `EXTERNAL` may say `true` in any letter case. */
  readonly externalInAnyCase: boolean;
  /** LOAD DATA inserts the rows of files that do not fit the table's partitions or buckets. */
  readonly loadAsInsert: boolean;
  /** EXPORT refuses a directory that has files. */
  readonly exportNeedsEmptyDirectory: boolean;
  /** The metastore adds and drops the partitions of tables that have `discover.partitions`. */
  readonly partitionDiscovery: boolean;
  /** CREATE EXTERNAL TABLE sets `discover.partitions`. */
  readonly discoversByDefault: boolean;
  /** CREATE TABLE ... LIKE keeps the table properties that the SerDe reads. */
  readonly likeKeepsSerdeProperties: boolean;
  /** A temporary table can have partitions. */
  readonly partitionedTemporaryTables: boolean;
  /** CREATE TABLE AS SELECT can have buckets. */
  readonly bucketedCtas: boolean;
  /** A table can be created as an Iceberg table, or converted to one. */
  readonly icebergTables: boolean;
  /** `sys` and `information_schema` show the metastore to queries. */
  readonly systemTables: boolean;
  /** The backend has scheduled queries, and those two databases show them. */
  readonly scheduledQueries: boolean;
  /** SHOW COLUMNS sorts the names. Without it, they keep the table's order. */
  readonly sortsShowColumns: boolean;
  /** The first row of SHOW LOCKS, SHOW TRANSACTIONS and DESCRIBE FORMATTED holds headings. */
  readonly showsHeaderRows: boolean;
  /** The pattern of a SHOW statement is one of SQL's LIKE. Without it, `*` and `|` are the wildcards. */
  readonly showsByLike: boolean;
  /** SHOW MATERIALIZED VIEWS also tells whether each view can be rebuilt incrementally. */
  readonly showsIncrementalRebuild: boolean;
  /**
   * SHOW CREATE TABLE puts each name in backquotes of its own: a database, a struct's field, and a column of a clause or
   * of a CHECK. Without it, one pair holds the database and the table, and the others have none.
   */
  readonly quotesEveryName: boolean;
  /** SHOW CREATE TABLE ends with an ALTER TABLE for each constraint that is in force. */
  readonly showsConstraintStatements: boolean;
  /** SHOW TBLPROPERTIES of one key, and DESCRIBE of a column's statistics, give a name and a value in each row. */
  readonly showsPropertyRows: boolean;
  /** DESCRIBE EXTENDED prints the partition keys among the storage descriptor's columns too. */
  readonly describesKeysAsColumns: boolean;
  /** DESCRIBE and SHOW CREATE TABLE have a full ACID table's SerDe properties, sort columns and skew. */
  readonly showsAcidStorageDetails: boolean;
  /** SHOW TBLPROPERTIES and DESCRIBE EXTENDED have `numFilesErasureCoded` beside `numFiles`. */
  readonly countsErasureCodedFiles: boolean;
  /** 30 February is a day in March on the lenient calendar, and no value on the strict one. */
  readonly calendar: CalendarName;
  /** A failed DDL or move task returns its error's code, or 40000. Without it, it returns 1. */
  readonly tasksReturnCodes: boolean;
  /** Each check of strict mode has a setting of its own, which its error names in place of a code. */
  readonly strictCheckSettings: boolean;
  /** The property PROTECT_MODE can forbid reading or dropping a table. */
  readonly protectMode: boolean;
  /** A transactional table's statistics can be accurate, and column statistics are logged and dumped. */
  readonly fullStatistics: boolean;
  /** A new table has accurate statistics if its directory has no files, whatever its kind. Without it, they go by the LOCATION clause. */
  readonly countsEmptyDirectories: boolean;
  /**
   * A write adds all its new dynamic partitions under one event, and leaves the ALTER of the others to its statistics.
   * Without it, each is added or altered as its files move in.
   */
  readonly batchesDynamicPartitions: boolean;
  /** The INSERT branch of a MERGE gathers column statistics, even beside a branch that updates or deletes. */
  readonly mergeGathersColumns: boolean;

  // Queries

  /** ON takes any condition. Without it, only an equality may read both sides, and OR is refused. */
  readonly nonEquiJoins: boolean;
  /** ORDER BY may name a column that is not selected. */
  readonly sortsByAnyColumn: boolean;
  /** The check of type safety also refuses a DECIMAL with text, and a BIGINT with a DOUBLE, CHAR or VARCHAR. */
  readonly refusesLossyComparisons: boolean;
  /** A result shows a DECIMAL with all the digits of its scale. */
  readonly padsDecimals: boolean;

  // Replication

  /** A dump has transactional tables, as of a snapshot, and their transactions. */
  readonly acidReplication: boolean;
  /** A bootstrap marks the replica as pending until an incremental load follows. */
  readonly pendingFlag: boolean;
  /** REPL DUMP takes table patterns and REPLACE. */
  readonly tablePatterns: boolean;
  /** Without it, a dump that includes external tables sends them as managed ones. */
  readonly externalTableReplication: boolean;
  /** A replayed transaction times out too. An abort of one, except by a load, marks its replica as incompatible. */
  readonly replayedTxnsExpire: boolean;
  /** With change management on, events live for a time of their own. */
  readonly replEventRetention: boolean;
  /** A load writes each event's id to the tables and partitions too, and skips an event that one of them has. */
  readonly stampsTables: boolean;
  /** A replica has `repl.target.for`, and notes its own event id in `repl.target.last.id` with each `repl.last.id`. */
  readonly marksReplicas: boolean;
  /** ALTER DATABASE is logged whatever it changes. Without it, only a new owner or a property of the user's is. */
  readonly logsEveryDatabaseChange: boolean;
  /** DEFAULT and CHECK constraints are logged and dumped, as the other kinds are. */
  readonly replicatesExpressions: boolean;
  /** A load into a cluster with strict managed tables makes a plain table transactional or external. */
  readonly convertsOnLoad: boolean;
  /** A load copies a transactional table's files straight into its directory, with no staging directory. */
  readonly copiesAcidInPlace: boolean;
  /** A load copies the subdirectories of one table or partition side by side. */
  readonly parallelCopies: boolean;
  /** The copy of an external directory is retried for as long as `hive.repl.retry.*` says. */
  readonly timedRetries: boolean;
  /** The base directory of external tables must name its file system. */
  readonly qualifiedExternalBase: boolean;
  /** Where this version's replication error codes differ from HDP 3's. */
  readonly replErrorCodes?: Readonly<Record<number, number>>;
}
