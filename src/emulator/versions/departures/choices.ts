// The ways in which hivesim itself differs from every real build. Only docs/departures.md is made from them, so
// registry.ts does not import this file, and the engine does not load it.

interface Choice {
  readonly where: string;
  /** What a real build does. Absent if that has not been established. */
  readonly hive?: string;
  readonly hivesim: string;
}

const FILES: readonly Choice[] = [
  {
    where: "ORC, Parquet, Avro, RCFile and SequenceFile",
    hive: "Each has a binary format.",
    hivesim:
      "A file has a line of JSON for each row, with Hive's names for directories, files and ACID columns. TEXTFILE is Hive's real delimited text.",
  },
  {
    where: "An ORC column whose type has changed",
    hive: "A value is converted from the type that its file records.",
    hivesim:
      "It is converted from its text. So a DECIMAL that became a STRING keeps its trailing zeros, and a TIMESTAMP that became a number is NULL.",
  },
  {
    where: "`OpenCSVSerde`",
    hive: "It uses the library OpenCSV 2.3.",
    hivesim: "It follows our reading of that library's dialect, which was not compared with Hive.",
  },
  {
    where: "Tasks",
    hive: "A statement can have many writers, and work takes time.",
    hivesim:
      "A statement has one writer, so it writes one file for each bucket. A load copies one file at a time. Work takes no time unless the cluster has a `cost`.",
  },
  {
    where: "Skewed tables",
    hive: "With STORED AS DIRECTORIES, each skewed value gets a directory.",
    hivesim: "The values are kept in the definition, and get no directories.",
  },
  {
    where: "A stream's `_flush_length` file",
    hive: "It holds lengths of eight bytes each.",
    hivesim: "It holds one decimal length on each line.",
  },
  {
    where: "`LOCAL` and `file:` paths",
    hive: "They name the server's disk.",
    hivesim: "They name a disk of the emulated cluster, and never your own.",
  },
  {
    where: "Checksums, modes, groups and replication factors",
    hive: "They are HDFS's.",
    hivesim: "A checksum is 64 bits of a hash of the content. The others are fixed.",
  },
  {
    where: "A `dfs` command with a missing source path",
    hive: "It goes on with the other paths.",
    hivesim: "It changes nothing, and its error gives the reason.",
  },
];

const DDL: readonly Choice[] = [
  {
    where: "Java classes in CREATE TABLE and CREATE FUNCTION",
    hive: "A missing class is an error.",
    hivesim: "Any name is accepted.",
  },
  {
    where: "A constraint without a name",
    hive: "Its generated name has the time.",
    hivesim: "The name has a counter.",
  },
  {
    where: "CHANGE COLUMN that renames a bucket column, or would break a CHECK",
    hive: "The table stays bucketed by a column that is gone. The case of the CHECK has not been established.",
    hivesim: "Both are errors.",
  },
  {
    where: "ADD PARTITION ... LOCATION on a transactional table, if the files are missing or unfit",
    hive: "The statement fails, and leaves an empty partition.",
    hivesim: "It fails, and adds no partition.",
  },
  {
    where: "A view's expanded text",
    hive: "Every name is quoted and qualified.",
    hivesim: "Every table is qualified. Columns are qualified only in joins and correlated subqueries.",
  },
  {
    where: "CREATE VIEW IF NOT EXISTS, of a view that exists",
    hive: "HDP replaces the view.",
    hivesim: "The view is left alone, as documented.",
  },
  {
    where: "Materialized views",
    hive: "A view can answer other queries, and be rebuilt incrementally. DESCRIBE FORMATTED tells whether it is outdated.",
    hivesim: "None of these is emulated.",
  },
  {
    where: "MSCK's findings",
    hive: "HiveServer2 only logs them.",
    hivesim: "They are returned as rows, so that a scenario can check them.",
  },
  {
    where: "MSCK with `hive.msck.path.validation=ignore`",
    hive: "Directory names are not validated.",
    hivesim: "It acts as `skip`.",
  },
  {
    where: "MSCK of the directory `p=01`, for an INT key",
    hivesim: "The partition gets the value `1`.",
  },
];

const WRITES: readonly Choice[] = [
  {
    where: "CREATE TABLE ... AS of a transactional table, if it fails",
    hive: "Unless the table is partitioned, it is created only after its files are in place.",
    hivesim:
      "The table is created first. An error while the files are written drops it again, but a crash or a failed commit leaves it there, empty.",
  },
  {
    where: "INSERT of a type that cannot be converted",
    hive: "It reports a failed cast if the column is primitive, and 10044 otherwise.",
    hivesim: "It always gives 10044.",
  },
  {
    where: "INSERT into an array, map or struct column",
    hive: "It can refuse NULL, a constant or a cell of VALUES.",
    hivesim: "Those are converted to the column's type.",
  },
  {
    where: "`hive.exec.max.dynamic.partitions.pernode`",
    hive: "The limit holds for each task, and a write may have several.",
    hivesim: "A write has one task, so it can meet the limit sooner.",
  },
  {
    where: "LOAD DATA from the table's own directory",
    hivesim: "It is an error.",
  },
  {
    where: "START TRANSACTION",
    hive: "A session cannot set `hive.in.test`. HiveServer2 rolls back after the first statement that takes a lock.",
    hivesim: "A session can set that key, and keeps its transaction.",
  },
  {
    where: "EXPORT of a full ACID table",
    hive: "The export has the name and properties of a temporary copy.",
    hivesim: "It has those of the table.",
  },
  {
    where: "IMPORT",
    hive: "It does not lock its table.",
    hivesim: "It holds a shared lock, so that the table cannot be dropped before the commit.",
  },
  {
    where: "IMPORT that creates a plain table under `hive.strict.managed.tables`",
    hivesim: "The table becomes external.",
  },
];

const QUERIES: readonly Choice[] = [
  {
    where: "The order of rows without ORDER BY",
    hive: "No order is promised.",
    hivesim: "Rows keep the order of their input, and groups come in the order in which they first appear.",
  },
  {
    where: "Time and chance",
    hive: "They come from the server.",
    hivesim: "The time zone is UTC, the clock is virtual, and `rand()` and `uuid()` draw on the run's seed.",
  },
  {
    where: "Dates outside the usual years",
    hivesim:
      "A TIMESTAMP outside the years 0000 to 9999 is NULL. A DATE before the year 1 becomes the one that Hive prints for it.",
  },
  {
    where: "Subqueries",
    hive: "They are allowed only in some places.",
    hivesim: "They are allowed in more.",
  },
  {
    where: "The strict checks",
    hive: "They judge the optimized plan, in which a scalar subquery can become a cross join.",
    hivesim: "They judge the query as it is written, and so refuse fewer.",
  },
  {
    where: "`avg` of a DECIMAL beside a `sum` of the same column",
    hive: "The type of `avg` can change.",
    hivesim: "The type stays the same.",
  },
  {
    where: "An error about a function's arguments",
    hive: "It quotes the last argument.",
    hivesim: "It names the function.",
  },
  {
    where: "A failure over a row",
    hive: "It has no code if the query ran without a task.",
    hivesim: "It always has a Tez task's code, 2.",
  },
];

const METADATA: readonly Choice[] = [
  {
    where: "SET",
    hive: "The values of all of Hive's settings are checked.",
    hivesim: "Only the values of settings that hivesim reads are checked.",
  },
  {
    where: "`hive.support.quoted.identifiers=none`",
    hive: "It holds for DDL too.",
    hivesim: "DDL still takes any column name in backquotes.",
  },
  {
    where: "SHOW CREATE TABLE",
    hive: "Its text does not always parse back.",
    hivesim: "Odd names are quoted, control characters are escaped, and a view's comments and properties are printed.",
  },
  {
    where: "Distinct values in column statistics",
    hive: "They are estimated with HyperLogLog.",
    hivesim: "Those of one write are counted exactly, and no bit vector is kept.",
  },
  {
    where: "Sizes in statistics",
    hive: "Each format's writer reports its own.",
    hivesim:
      "They are the sizes of hivesim's files. `rawDataSize` is `totalSize` less one for each row, and 0 for a full ACID table.",
  },
  {
    where: "Statistics of temporary tables",
    hive: "They are gathered.",
    hivesim: "There are none, and ANALYZE is refused by name.",
  },
  {
    where: "`sys` and `information_schema`",
    hive: "They are ordinary databases, which `schematool` installs.",
    hivesim:
      "They are always there, cannot be changed, and are not listed by SHOW DATABASES. A database that you create under either name hides them.",
  },
];

const REPLICATION: readonly Choice[] = [
  {
    where: "Event messages, and the `_metadata` of dumps and exports",
    hive: "They have Thrift-JSON nested in them, and messages can be gzipped.",
    hivesim: "They are plain JSON. A dump's layout, `_dumpmetadata`, `_files` and `_external_tables_info` are Hive's.",
  },
  {
    where: "A `_files` entry that leads out of its table's directory",
    hivesim: "The load refuses it.",
  },
  {
    where: "EXPLAIN REPL LOAD",
    hive: "It prints a graph of tasks.",
    hivesim: "It tells what the dump holds.",
  },
  {
    where: "A load whose WITH names another cluster's metastore",
    hivesim: "Its replayed transactions open on that other cluster.",
  },
];

const HDP_2: readonly Choice[] = [
  {
    where: "Dates before 1582, `\\u` escapes, chains such as `a < b < c`, and the layout of DESCRIBE and SHOW",
    hive: "Hive 1.2 has its own rules, such as the Julian calendar.",
    hivesim: "They are as on Hive 3.",
  },
  {
    where: "The upgrade",
    hive: "It takes time.",
    hivesim: "It takes none.",
  },
];

const HIVE_4: readonly Choice[] = [
  {
    where: "Defaults",
    hive: "Apache's defaults leave transactions, the compactor and change management off.",
    hivesim: "`hive-4.0` has HDP's values for those, and HDP's directories.",
  },
  {
    where: "Settings after the upgrade from HDP 3",
    hive: "They are whatever the operator puts in hive-site.xml.",
    hivesim: "The cluster keeps its own `conf`, and gets the defaults of `hive-4.0` for the rest.",
  },
  {
    where: "Finding the newest dump",
    hive: "The times of the directories decide.",
    hivesim: "Work takes no time, so the order of the changes breaks a tie.",
  },
  {
    where: "The timed retries of `hive.repl.retry.*`",
    hive: "Their pauses have jitter, and they cover many file operations.",
    hivesim: "They have no jitter, and cover only the copy of an external directory.",
  },
  {
    where: "A table that the way back replaces",
    hive: "It is overwritten in place, and the new write ids are replayed over the old ones.",
    hivesim:
      "It is dropped when the load begins, and made again. So a load that fails half way leaves it missing, where Hive leaves the old one.",
  },
  {
    where: "Polls for scheduled queries",
    hive: "They drift, so an execution is up to a minute late.",
    hivesim: "They count from the cluster's start, so a schedule on the minute runs on time.",
  },
  {
    where: "Replication metrics",
    hive: "The counts of tables, functions and events are estimated in advance.",
    hivesim:
      "They are those of the dump's directory, and a row in progress is flushed once. `replicatedDBSizeInKB` is 0, `replStats` is null, and the status `RESUME_READY` does not occur.",
  },
  {
    where: "DESCRIBE EXTENDED",
    hive: "The text of a table ends with `writeId`, `accessType` and `id`.",
    hivesim: "Those are left out.",
  },
  {
    where: "The wording of errors",
    hive: "Some differ from HDP's.",
    hivesim: "An error keeps HDP's wording, unless the manual, `hivesim explain` or a recording names it.",
  },
];

/** By their titles in the manual. */
export const CHOICES: Readonly<Record<string, readonly Choice[]>> = {
  "Files and formats": FILES,
  "Defining tables and views": DDL,
  Writes: WRITES,
  Queries: QUERIES,
  "Settings, statistics and metadata": METADATA,
  "Dumps and loads": REPLICATION,
  "Only on HDP 2.6.5": HDP_2,
  "Only on Hive 4": HIVE_4,
};
