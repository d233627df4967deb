name: A dump never aborts a replayed transaction
about: >-
  On a cluster that is both a replica and a source, a bootstrap dump waits for the transactions that replication
  has open. At its timeout it fails, and can be tried again.
covers: [R5]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: INSERT INTO sales.orders VALUES (1)
    as: etl
    hold: txn.commit
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: one
  - sql: REPL LOAD sales FROM '${one.dump_dir}'
    on: replica
  - sql: |
      CREATE DATABASE local_news WITH DBPROPERTIES ('repl.source.for'='other');
      REPL DUMP local_news;
    on: replica
    error: which replication opened
  - continue: etl
  - sql: REPL DUMP sales FROM ${one.last_repl_id}
    save: two
  - sql: REPL LOAD sales FROM '${two.dump_dir}'
    on: replica
  - sql: REPL DUMP local_news
    on: replica
    count: 1
  - diff: sales
    rows: []
