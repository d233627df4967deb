name: Hive 4 compacts in a transaction, and names the output for it
about: >-
  Readers ignore a directory until the transaction in its _v suffix has committed. The cleaner then waits for the
  transactions that cannot see the new base.
clusters: { source: { version: hive-4.0 } }
vars:
  orders: /warehouse/tablespace/managed/hive/orders
steps:
  - sql: |
      CREATE TABLE orders (id INT);
      INSERT INTO orders VALUES (1);
  - note: One delta is not worth a compaction, so the worker refuses.
    sql: ALTER TABLE orders COMPACT 'major' AND WAIT
  - sql: SHOW COMPACTIONS
    rows: [{ state: refused, errormessage: "None of the compaction thresholds met, compaction request is refused!" }]
  - sql: INSERT INTO orders VALUES (2)
  - sql: ALTER TABLE orders COMPACT 'major'
  - { advance: 15s, as: compaction, hold: compact.commit }
  - note: The base is in place, and its transaction holds a read lock.
    ls: ${orders}
    rows: [base_0000002_v0000005, delta_0000001_0000001_0000, delta_0000002_0000002_0000]
  - { sql: SHOW LOCKS orders, rows: [{ lock_type: SHARED_READ, transaction_id: 5 }] }
  - { sql: ALTER TABLE orders COMPACT 'minor', error: "already scheduled with state='working'" }
  - { sql: SELECT * FROM orders, as: report, hold: query.read }
  - continue: compaction
  - note: After its commit, the worker counts the files in a second transaction.
    metastore: SELECT EVENT_TYPE FROM NOTIFICATION_LOG ORDER BY EVENT_ID DESC LIMIT 5
    rows: [COMMIT_TXN, ALTER_TABLE, OPEN_TXN, COMMIT_COMPACTION_EVENT, COMMIT_TXN]
  - note: The report began before that commit, so it reads the deltas, and they stay for it.
    advance: 1h
  - { ls: "${orders}", count: 3 }
  - { continue: report, rows: [1, 2] }
  - advance: 10s
  - { ls: "${orders}", rows: [base_0000002_v0000005] }
  - { sql: SELECT * FROM orders, rows: [1, 2] }
