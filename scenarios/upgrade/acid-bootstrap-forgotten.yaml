name: A script that goes on as before the upgrade gets ACID tables without their old rows
about: >
  Hive never starts the ACID bootstrap itself. An upgraded source sends the events of tables that
  the replica never received, and the load makes each table from its first ALTER.
covers: [U3]
clusters:
  source: { version: hdp-2.6.5 }
  replica: { version: hdp-3.1 }
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT) CLUSTERED BY (id) INTO 2 BUCKETS
        STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO sales.orders VALUES (1);
      REPL DUMP sales;
    save: boot
  - { sql: "REPL LOAD sales FROM '${boot.dump_dir}'", on: replica }
  - { upgrade: source, to: hdp-3.1 }
  - sql: |
      INSERT INTO sales.orders VALUES (2);
      REPL DUMP sales FROM ${boot.last_repl_id};
    save: plain
  - sql: REPL LOAD sales FROM '${plain.dump_dir}'
    on: replica
    breaks: [converges, point-in-time]
  - { ask: The load succeeded. Which orders has the replica?, sql: SELECT * FROM sales.orders, on: replica, rows: [2] }
  - note: One dump with the switch replaces every transactional table.
    sql: REPL DUMP sales FROM ${plain.last_repl_id} WITH ('hive.repl.bootstrap.acid.tables'='true')
    save: repair
  - { sql: "REPL LOAD sales FROM '${repair.dump_dir}'", on: replica }
  - { sql: SELECT * FROM sales.orders, on: replica, rows: [1, 2] }
