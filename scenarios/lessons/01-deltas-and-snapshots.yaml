name: Deltas and snapshots
about: >-
  A row can be on disk and still not be in the table. See how Hive stores a table, and how a query
  decides which files count. Every later lesson builds on this.
covers: [A2, A4]
clusters:
  source: {}
steps:
  - note: >-
      A table has two parts. Its definition is in the metastore, which is Hive's own database. Its
      rows are in files, in a folder on HDFS, the cluster's file system.
    sql: |
      CREATE TABLE orders (id INT, item STRING);
      INSERT INTO orders VALUES (1, 'tea');
  - note: >-
      Hive never edits these files. Each write adds a folder, called a delta. The number in its name is
      the write id, which counts the writes to this table. We look with !ls. A command that starts with
      ! is hivesim's, not Hive's.
    ls: /warehouse/tablespace/managed/hive/orders
    rows: [delta_0000001_0000001_0000]
  - note: >-
      Each write runs in a transaction, which either commits or aborts. A table like this is called
      transactional. We start a second insert, name it etl, and hold it still just before its commit.
    sql: INSERT INTO orders VALUES (2, 'jam')
    as: etl
    hold: txn.commit
  - note: Its delta is in place already.
    ls: /warehouse/tablespace/managed/hive/orders
    rows: [delta_0000001_0000001_0000, delta_0000002_0000002_0000]
  - ask: The jam is on disk. Does a query see it?
    sql: SELECT * FROM orders
    rows: [[1, tea]]
  - note: >-
      No. A query starts by taking a snapshot, a list of the write ids that have committed. Write id
      2 is still open, so the query skips that delta.
  - note: Now the machine that runs etl dies. Nothing cleans up after it.
    kill: etl
  - note: >-
      A running job tells Hive now and then that it is alive. That is a heartbeat. Hive aborts a
      transaction that has sent none for 5 minutes, so we move the clock. Transactions have numbers of
      their own, apart from write ids.
    advance: 10m
  - note: The job is run again, and this time it commits.
    sql: INSERT INTO orders VALUES (2, 'jam')
  - note: Deltas 2 and 3 both hold the jam.
    ls: /warehouse/tablespace/managed/hive/orders
    rows: [delta_0000001_0000001_0000, delta_0000002_0000002_0000, delta_0000003_0000003_0000]
  - ask: How many times does a query see the jam?
    sql: SELECT * FROM orders
    rows: [[1, tea], [2, jam]]
  - note: >-
      Once. The metastore remembers that write id 2 was aborted, and snapshots leave it out. The
      files alone do not say so.
  - note: >-
      Compaction tidies up. It merges the committed deltas into one folder, called a base, and leaves
      out the aborted rows.
    sql: ALTER TABLE orders COMPACT 'major'
  - advance: 1m
  - ls: /warehouse/tablespace/managed/hive/orders
    rows: [base_0000003]
  - sql: SELECT * FROM orders
    rows: [[1, tea], [2, jam]]
  - note: >-
      Remember: a table is its files plus the state of its write ids. A copy of the files alone could
      show aborted rows, so replication has to carry both.
