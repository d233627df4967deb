name: One failed copy fails a Hive 3 load, as its retry deletes the staging directory
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: INSERT INTO shop.orders VALUES (1)
  - { sql: REPL DUMP shop, save: boot }
  - note: "Differs: Hive 3 deletes its own staging directory before it retries a copy: the departure retried-copy-loses-staging."
    sql: REPL LOAD shop FROM '${boot.dump_dir}'
    on: replica
    fault: { at: load.copy-file, kind: error }
    error: 30045
