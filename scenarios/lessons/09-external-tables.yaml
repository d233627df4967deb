name: Bringing in external tables
about: >-
  Every load succeeds, and yet a table is missing from the replica. Learn how external
  tables differ, and add them without a new bootstrap of the whole database.
covers: [E1, E2, E3, E5, E8]
steps:
  - note: >-
      So far every table was managed, which means that Hive owns its files. An external table is only a
      definition over a folder. Any program may put files there.
    sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for' = 'dr');
      CREATE TABLE sales.orders (id INT, item STRING);
      CREATE EXTERNAL TABLE sales.shops (city STRING) LOCATION '/data/shops';
  - { put: /data/shops/first.txt, text: Oslo }
  - note: We bootstrap as in lesson 2.
    sql: REPL DUMP sales
    save: dump
  - sql: REPL LOAD sales FROM '${dump.dump_dir}'
    on: replica
  - ask: There was no error. Which tables does the replica have?
    sql: SHOW TABLES IN sales
    on: replica
    rows: [orders]
  - note: Only the managed one. A dump leaves external tables out, unless it has the include switch. We add it.
    sql: |
      REPL DUMP sales FROM ${dump.last_repl_id}
      WITH ('hive.repl.include.external.tables' = 'true')
    save: dump
  - ask: Does this load bring shops?
    sql: REPL LOAD sales FROM '${dump.dump_dir}'
    on: replica
    breaks: [converges]
  - sql: SHOW TABLES IN sales
    on: replica
    rows: [orders]
  - note: >-
      No. An incremental dump holds only new events, and shops was created before them. A second switch
      adds a bootstrap of just the external tables to one dump.
    sql: |
      REPL DUMP sales FROM ${dump.last_repl_id}
      WITH ('hive.repl.include.external.tables' = 'true',
            'hive.repl.bootstrap.external.tables' = 'true')
    save: dump
  - sql: REPL LOAD sales FROM '${dump.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.shops
    on: replica
    rows: [Oslo]
  - note: Another program adds a file on the source. Hive is not told, so there is no event.
    put: /data/shops/second.txt
    text: Lima
  - note: From now on, dumps have the include switch alone.
    sql: |
      REPL DUMP sales FROM ${dump.last_repl_id}
      WITH ('hive.repl.include.external.tables' = 'true')
    save: dump
  - sql: REPL LOAD sales FROM '${dump.dump_dir}'
    on: replica
  - ask: No event mentions Lima. Does it reach the replica?
    sql: SELECT * FROM sales.shops
    on: replica
    rows: [Oslo, Lima]
  - note: >-
      Yes. Each load copies every external folder as it is at that moment. So external data has no
      point in time, and can be ahead of the managed tables.
  - note: >-
      Remember: give the include switch to every dump, and the bootstrap switch to exactly one. Left
      on, the bootstrap switch keeps dropped tables alive on the replica.
