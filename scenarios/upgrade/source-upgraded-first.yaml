name: An HDP 2.6.5 replica cannot load from an upgraded source
about: >
  Hive 3 logs every transaction, and Hive 1.2 knows no such event. Replication stands still until
  the replica is upgraded too, and must do so before the source's events expire.
covers: [U1]
clusters:
  source: { version: hdp-2.6.5 }
  replica: { version: hdp-2.6.5 }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.notes (id INT);
      INSERT INTO sales.notes VALUES (1);
  - { policy: dr, database: sales }
  - replicate: dr
  - { note: This is the wrong order., upgrade: source, to: hdp-3.1 }
  - sql: INSERT INTO sales.notes VALUES (2)
  - { replicate: dr, error: This dump comes from Hive 3 }
  - { sql: SELECT * FROM sales.notes, on: replica, rows: [1] }
  - note: A new bootstrap fares no better.
    sql: REPL DUMP sales
    save: boot
  - { sql: "REPL LOAD fresh FROM '${boot.dump_dir}'", on: replica, error: Upgrade the replica before the source }
  - { note: Nor is there a way back., upgrade: source, to: hdp-2.6.5, error: Cannot downgrade }
  - { upgrade: replica, to: hdp-3.1 }
  - replicate: dr
  - { sql: SELECT * FROM sales.notes, on: replica, rows: [1, 2] }
