name: What a failed EXPORT, IMPORT or CONCATENATE leaves is what the replica gets
clusters:
  source: &plain
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: *plain
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT) PARTITIONED BY (p INT) STORED AS ORC;
      CREATE TABLE t (id INT) PARTITIONED BY (p INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO a VALUES (1, 1), (2, 2);
      INSERT INTO a VALUES (3, 1);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: EXPORT TABLE a TO '/out/half', fault: { at: query.read, nth: 2 }, error: true }
  - { sql: IMPORT TABLE half FROM '/out/half'; SELECT id FROM half, rows: [1, 3] }
  - { sql: EXPORT TABLE a TO '/out/a' }
  - note: "A transactional import is all or nothing in its rows, but its partitions stay."
  - { sql: IMPORT TABLE t FROM '/out/a', fault: { at: write.log, nth: 2 }, error: true }
  - { sql: IMPORT TABLE b FROM '/out/a', fault: { at: write.move, nth: 2, kind: error }, error: MoveTask }
  - { advance: 10m }
  - { sql: ALTER TABLE a PARTITION (p=1) CONCATENATE, fault: { at: write.move, kind: error }, error: MoveTask }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT id FROM a, on: replica, rows: [1, 2, 3] }
  - { sql: SELECT id FROM b, on: replica, rows: [1, 3] }
  - { sql: SELECT id FROM t, on: replica, rows: [] }
  - { sql: IMPORT TABLE t FROM '/out/a', error: 10118 }
  - sql: |
      ALTER TABLE t DROP PARTITION (p > 0);
      IMPORT TABLE t FROM '/out/a';
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT id FROM t, on: replica, rows: [1, 2, 3] }
  - { diff: shop, into: copy, rows: [] }
