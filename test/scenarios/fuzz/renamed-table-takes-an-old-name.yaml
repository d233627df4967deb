name: A retried load does not give a renamed table the earlier events of its new name
about: The load names no database, so only the tables' own stamps say which events they have had.
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      CREATE EXTERNAL TABLE shop.drafts (id INT);
      REPL DUMP shop WITH ('hive.repl.include.external.tables'='true');
    save: boot
  - { sql: "REPL LOAD FROM '${boot.dump_dir}'", on: replica }
  - sql: |
      ALTER TABLE shop.orders RENAME TO shop.archive;
      ALTER TABLE shop.drafts RENAME TO shop.orders;
      REPL DUMP shop FROM ${boot.last_repl_id} WITH ('hive.repl.include.external.tables'='true');
    save: next
  - note: The load dies after the second rename.
    sql: REPL LOAD FROM '${next.dump_dir}'
    on: replica
    fault: { at: load.stamp, nth: 6 }
    error: crashed
  - { sql: SHOW TABLES IN shop, on: replica, rows: [archive, orders] }
  - { sql: "REPL LOAD FROM '${next.dump_dir}'", on: replica }
  - { diff: shop, rows: [] }
