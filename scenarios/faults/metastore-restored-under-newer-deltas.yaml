name: A metastore restored from three hours ago hides newer deltas, and strands its replica
about: >-
  The files are newer than the restored rows. The source hides the newer delta, and gives out its event ids a second
  time. The replica has passed those ids already, so it skips the new events, and every load succeeds.
breaks: [converges, point-in-time, write-ids]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
      CREATE TABLE sales.refunds (id INT);
      INSERT INTO sales.orders VALUES (1);
  - backup: morning
  - advance: 3h
  - sql: INSERT INTO sales.orders VALUES (2)
  - note: Queries log events too, as each opens and commits a transaction.
    repeat: 5
    steps: [{ sql: SELECT id FROM sales.orders }]
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - note: The source's database is lost, and the operator restores the morning's backup.
    restore: morning
  - note: The second delta is still there, but its write id is above the restored counter.
    ls: /warehouse/tablespace/managed/hive/sales.db/orders
    rows: [delta_0000001_0000001_0000, delta_0000002_0000002_0000]
  - sql: SELECT id FROM sales.orders
    rows: [1]
  - note: Work goes on. This insert's events get ids that the replica believes it has.
    sql: INSERT INTO sales.refunds VALUES (7)
  - repeat: 10
    steps: [{ sql: SELECT id FROM sales.orders }]
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: one
  - sql: REPL LOAD sales FROM '${one.dump_dir}'
    on: replica
  - note: The replica has an order that the source has lost, and lacks the refund.
    diff: sales
    rows: [{ table: orders }, { table: refunds }]
  - note: Raising the counter by hand brings the hidden delta back on the source.
    metastore: UPDATE NEXT_WRITE_ID SET NWI_NEXT = 3 WHERE NWI_DATABASE = 'sales' AND NWI_TABLE = 'orders'
    rows: [1]
  - sql: SELECT id FROM sales.orders
    rows: [1, 2]
  - note: Only a new bootstrap mends the replica.
    sql: DROP DATABASE sales CASCADE
    on: replica
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - diff: sales
    rows: []
