name: What REPL DUMP and REPL LOAD refuse
covers: [A12]
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT)
  - { sql: REPL DUMP shop, error: 20020 }
  - sql: ALTER DATABASE shop SET DBPROPERTIES ('repl.source.for'='dr')
  - note: The refusal comes only after the tables are gone.
    sql: DROP DATABASE shop CASCADE
    error: source of replication
  - sql: SHOW TABLES IN shop
  - sql: CREATE TABLE shop.sales (id INT)
  - { sql: REPL DUMP shop, save: first }
  - { sql: REPL DUMP shop, save: second }
  - { sql: REPL DUMP shop LIMIT 5, error: ParseException }
  - { sql: REPL LOAD shop FROM '/data/none', on: replica, error: true }
  - { sql: dfs -mkdir -p /data/empty, on: replica }
  - { sql: REPL LOAD shop FROM '/data/empty', on: replica, error: true }
  - { sql: CREATE DATABASE shop, on: replica }
  - { sql: CREATE TABLE shop.own (id INT), on: replica }
  - { sql: "REPL LOAD shop FROM '${first.dump_dir}'", on: replica, error: not empty }
  - { sql: DROP TABLE shop.own, on: replica }
  - { sql: "REPL LOAD shop FROM '${first.dump_dir}'", on: replica }
  - { sql: SHOW TABLES IN shop, on: replica }
  - { sql: "REPL LOAD shop FROM '${first.dump_dir}'", on: replica, error: already done }
  - { sql: "REPL LOAD shop FROM '${second.dump_dir}'", on: replica, error: already done }
  - { sql: REPL STATUS shop, on: replica }
  - { sql: REPL DUMP shop, on: replica, error: 20020 }
  - { sql: DROP DATABASE shop CASCADE, on: replica }
  - { sql: "REPL LOAD shop FROM '${second.dump_dir}'", on: replica }
  - { sql: REPL STATUS shop, on: replica }
  - { sql: SHOW TABLES IN shop, on: replica }
