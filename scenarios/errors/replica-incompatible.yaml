name: A replayed transaction was aborted on a Hive 4 replica
about: >-
  An operator's ABORT TRANSACTIONS, or the reaper after metastore.repl.txn.timeout, ends a transaction that the source
  may still commit. Hive 4 then sets repl.incompatible on the replica, and loads nothing more into it.
clusters:
  source: { version: hive-4.0 }
  replica: { version: hive-4.0, quirks: { unacknowledged-bootstrap-is-stuck: false } }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
      INSERT INTO sales.orders VALUES (1);
  - { policy: dr, database: sales }
  - replicate: dr
  - { sql: INSERT INTO sales.orders VALUES (2), as: etl, hold: txn.commit }
  - replicate: dr
  - { metastore: SELECT RTM_TARGET_TXN_ID AS id FROM REPL_TXN_MAP, on: replica, save: replayed }
  - { sql: "ABORT TRANSACTIONS ${replayed.id}", on: replica }
  - { continue: etl, breaks: [write-ids] }
  - replicate: dr
    error: as it is replication incompatible
    symptom: { codes: [40018] }
  - note: Drop the replica database, and bootstrap it again. Without a policy, delete the database's dumps too.
    remedy: bootstrap
    sql: DROP DATABASE sales CASCADE
    on: replica
  - resume: dr
  - replicate: dr
  - { diff: sales, rows: [] }
