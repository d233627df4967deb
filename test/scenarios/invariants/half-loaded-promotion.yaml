name: On Hive 4 a table that was promoted half loaded answers from the source's statistics, and that is reported
clusters:
  source: { version: hive-4.0 }
  replica: { version: hive-4.0 }
vars:
  root: "'hive.repl.rootdir'='hdfs://source:8020/repl'"
steps:
  - sql: |
      CREATE DATABASE shop;
      CREATE TABLE shop.t (id INT);
      INSERT INTO shop.t VALUES (4);
      INSERT INTO shop.t VALUES (6);
      REPL DUMP shop WITH (${root});
  - sql: REPL LOAD shop INTO shop WITH (${root})
    on: replica
    fault: { at: load.copy-file, nth: 2 }
    error: crashed
  - { promote: shop, on: replica }
  - { sql: SELECT max(id) FROM shop.t, on: replica, rows: [6], breaks: [stable-reads] }
