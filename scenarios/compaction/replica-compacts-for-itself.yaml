name: The replica compacts for itself
about: >-
  Compaction logs no event, so a replica gets every delta and none of the source's bases. Its own
  initiator, worker and cleaner then do the same work again.
covers: [A10]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT, item STRING);
  - sql: REPL DUMP sales
    save: dump
  - sql: REPL LOAD sales FROM '${dump.dump_dir}'
    on: replica
  - repeat: 12
    steps:
      - sql: INSERT INTO sales.orders VALUES (${i}, 'tea')
  - note: With more than 10 deltas, the source's initiator queues a compaction.
    advance: 10m
  - ls: /warehouse/tablespace/managed/hive/sales.db/orders
    rows: [base_0000012]
  - sql: REPL DUMP sales FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD sales FROM '${dump.dump_dir}'
    on: replica
  - note: The replica has fetched all 12 deltas, from the source's change management root.
    ls: /warehouse/tablespace/managed/hive/sales.db/orders
    on: replica
    count: 12
  - advance: 10m
  - ls: /warehouse/tablespace/managed/hive/sales.db/orders
    on: replica
    rows: [base_0000012]
  - diff: sales
    rows: []
