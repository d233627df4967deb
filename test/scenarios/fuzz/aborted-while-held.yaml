name: A statement that is aborted before it reads fails for that reason, whatever was cleaned meanwhile
steps:
  - sql: |
      CREATE TABLE t (id INT);
      INSERT INTO t VALUES (1);
  - { sql: SELECT * FROM t, as: reader, hold: query.read }
  - { sql: DELETE FROM t, as: writer, hold: query.read }
  - sql: |
      ABORT TRANSACTIONS ${reader.txn} ${writer.txn};
      INSERT INTO t VALUES (2);
      ALTER TABLE t COMPACT 'major' AND WAIT;
  - advance: 10m
  - { continue: reader, error: 10262 }
  - { continue: writer, error: 10262 }
