name: HDP 2.6.5 does not replicate ACID tables
about: >
  Hive 1.2 names ACID directories after transaction ids, which mean nothing on another cluster, and
  logs no transaction. So REPL DUMP leaves ACID tables out, without a word, and every run succeeds.
covers: [U1]
clusters:
  source: { version: hdp-2.6.5 }
  replica: { version: hdp-2.6.5 }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.notes (id INT);
      CREATE TABLE sales.orders (id INT, item STRING) CLUSTERED BY (id) INTO 2 BUCKETS
        STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO sales.notes VALUES (1);
      INSERT INTO sales.orders VALUES (1, 'tea'), (2, 'jam');
  - { policy: dr, database: sales }
  - replicate: dr
  - sql: |
      INSERT INTO sales.notes VALUES (2);
      UPDATE sales.orders SET item = 'oat' WHERE id = 2;
  - note: Only the two ACID writes opened a transaction, and each directory bears its id.
    ls: /apps/hive/warehouse/sales.db/orders
    rows: [delta_0000001_0000001_0000, delta_0000002_0000002_0000]
  - note: The event log knows nothing of them.
    metastore: SELECT DISTINCT EVENT_TYPE FROM NOTIFICATION_LOG
    rows: [CREATE_DATABASE, ALTER_DATABASE, CREATE_TABLE, ALTER_TABLE, INSERT]
  - replicate: dr
  - runs: dr
    rows: [{ state: succeeded }, { state: succeeded }]
  - ask: Both runs succeeded. Is the replica complete?
    diff: sales
    rows: [[orders, missing]]
  - note: HDP 3 on the replica alone does not help, as it is the source that leaves the table out.
    upgrade: replica
    to: hdp-3.1
  - replicate: dr
  - { diff: sales, rows: [[orders, missing]] }
