name: A worker discards its output after a TRUNCATE
about: >-
  A worker holds no lock. If it published a base made from rows that were truncated meanwhile, they
  would come back. So it first checks that the files it has read are still the table's.
covers: [R7]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT, item STRING);
  - sql: |
      INSERT INTO sales.orders VALUES (1, 'tea');
      INSERT INTO sales.orders VALUES (2, 'jam');
      ALTER TABLE sales.orders COMPACT 'major';
  - note: A worker has merged the two deltas, and is about to publish its base.
    advance: 5s
    as: worker
    hold: compact.write
  - sql: |
      TRUNCATE TABLE sales.orders;
      INSERT INTO sales.orders VALUES (3, 'oil');
  - continue: worker
  - ask: Are tea and jam back?
    sql: SELECT * FROM sales.orders
    rows: [[3, oil]]
  - sql: SHOW COMPACTIONS
    contains: [{ tabname: orders, state: attempted }]
  - note: The three inserts and the TRUNCATE took a write id each. The compaction took none.
    metastore: SELECT NWI_NEXT FROM NEXT_WRITE_ID
    rows: [5]
