name: Readers and writers never block each other
about: >-
  A transaction reads the snapshot that it started with. Only two updates of the same table or partition have to
  take turns, and then the first to commit wins.
covers: [A2]
steps:
  - sql: |
      CREATE TABLE accounts (id INT, balance INT);
      INSERT INTO accounts VALUES (1, 100), (2, 100);
  - note: This report has its snapshot, and has not read a file yet.
    sql: SELECT sum(balance) FROM accounts
    as: report
    hold: query.read
  - note: Writers pass it without waiting.
    sql: |
      INSERT INTO accounts VALUES (3, 50);
      DELETE FROM accounts WHERE id = 1;
  - sql: UPDATE accounts SET balance = 0 WHERE id = 2
    as: first
    hold: txn.commit
  - note: A reader passes an open update, and does not see it.
    sql: SELECT * FROM accounts
    rows: [[2, 100], [3, 50]]
  - sql: UPDATE accounts SET balance = 1 WHERE id = 3
    as: second
  - status: second
    rows: [waiting]
  - continue: first
  - note: The second update overlapped the first, so it loses, even though it touched another row.
    continue: second
    error: 10263
  - continue: report
    rows: [200]
