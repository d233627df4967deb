name: A plain insert that fails before it logs is excused, and one that succeeds unlogged is not
clusters:
  source:
    conf: { hive.strict.managed.tables: false }
  replica:
    conf: { hive.strict.managed.tables: false }
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.notes (id INT) STORED AS TEXTFILE TBLPROPERTIES ('transactional'='false');
  - sql: REPL DUMP shop
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - sql: INSERT INTO shop.notes VALUES (1)
    fault: write.log
    error: true
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - { diff: shop, rows: [[notes, rows]] }
  - sql: INSERT OVERWRITE TABLE shop.notes VALUES (2)
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - { diff: shop, rows: [] }
  - sql: |
      SET hive.metastore.dml.events=false;
      INSERT INTO shop.notes VALUES (3);
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
    breaks: [converges]
