name: A client that dies in a batch loses its committed rows on the replica
about: >-
  The batch's last transaction times out, so no commit lists its files. As shipped, Hive logs no
  abort for a timeout either, and that transaction stays open on the replica.
covers: [A6, HIVE-27797]
breaks: [point-in-time, converges, no-leaked-txns]
clusters:
  source:
    quirks: { HIVE-27797: true }
  replica: {}
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.clicks (id INT);
  - sql: REPL DUMP web
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - { stream: feed, table: web.clicks, batch-size: 3, write: [1], end: commit }
  - { stream: feed, write: [2], end: commit }
  - kill: feed
  - advance: 10m
  - sql: SELECT * FROM web.clicks
    rows: [1, 2]
  - sql: REPL DUMP web FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - ask: Does the replica have the two committed rows?
    sql: SELECT * FROM web.clicks
    on: replica
    rows: []
  - metastore: SELECT count(*) FROM TXNS WHERE TXN_STATE = 'o'
    on: replica
    rows: [1]
