name: A bootstrap load that dies resumes from the same dump, and from no other
about: >-
  Checkpoints mark each table and partition that is done. REPL STATUS stays NULL until all are.
covers: [A5]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT) PARTITIONED BY (day INT);
      INSERT INTO sales.orders VALUES (1, 1), (2, 2), (3, 3);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
    fault: { at: load.partition, nth: 3 }
    error: true
  - sql: SHOW PARTITIONS sales.orders
    on: replica
    rows: [day=1, day=2]
  - sql: REPL STATUS sales
    on: replica
    rows: [null]
  - sql: REPL DUMP sales
    save: other
  - sql: REPL LOAD sales FROM '${other.dump_dir}'
    on: replica
    error: 20017
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - diff: sales
    rows: []
