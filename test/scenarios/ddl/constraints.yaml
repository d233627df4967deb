name: Constraints are enforced, and follow their columns
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); USE d;
      CREATE TABLE t (a INT NOT NULL, b STRING DEFAULT 'b', length INT CHECK (length > length('length')), CHECK (a < 10));
      INSERT INTO t (a) VALUES (1);
  - { sql: SELECT * FROM t, rows: [[1, b, null]] }
  - { sql: INSERT INTO t (b) VALUES ('x'), error: constraint violated }
  - { sql: UPDATE t SET a = 10, error: constraint violated }
  - sql: ALTER TABLE t CHANGE length size INT; ALTER TABLE t CHANGE a `select` INT; ALTER TABLE t CHANGE b c STRING
  - { sql: "INSERT INTO t VALUES (2, 'x', 6)", error: constraint violated }
  - { sql: "INSERT INTO t VALUES (10, 'x', 7)", error: constraint violated }
  - { sql: "INSERT INTO t VALUES (NULL, 'x', 7)", error: constraint violated }
  - sql: ALTER TABLE t RENAME TO t2; INSERT INTO t2 (size, `select`) VALUES (7, 2); SELECT * FROM t2
    rows: [[1, b, null], [2, b, 7]]
  - { sql: "ALTER TABLE t2 REPLACE COLUMNS (x INT, c STRING, size INT)", error: "'select'" }
  - { sql: CREATE TABLE bad (a INT CHECK (bad.a > 0)), error: Invalid CHECK constraint expression }
  - { sql: CREATE TABLE bad (a INT PRIMARY KEY), error: 10326 }
  - { sql: CREATE EXTERNAL TABLE bad (a INT NOT NULL), error: 10326 }
  - sql: |
      CREATE EXTERNAL TABLE parent (id INT, other INT, CONSTRAINT pk PRIMARY KEY (id) DISABLE);
      CREATE TABLE child (a INT, CONSTRAINT fk FOREIGN KEY (a) REFERENCES parent (id) DISABLE);
      CREATE TABLE parted (a INT) PARTITIONED BY (p INT);
      ALTER TABLE parted ADD CONSTRAINT uk UNIQUE (p) DISABLE;
  - { policy: dr, database: d, external-tables: true }
  - replicate: dr
  - sql: ALTER TABLE parent CHANGE id key INT AFTER other; ALTER TABLE parted ADD COLUMNS (b INT)
  - replicate: dr
  - sql: DESCRIBE EXTENDED d.child
    contains: &foreign
      - data_type: "Foreign Keys for d.child:[ {Constraint Name: fk, (Parent Column Name: d.parent.key, Column Name: a, Key Sequence: 1)}]"
  - { sql: DESCRIBE EXTENDED d.child, on: replica, contains: *foreign }
  - sql: DESCRIBE EXTENDED d.parent
    on: replica
    contains: [{ data_type: "Primary Key for d.parent:[key], Constraint Name: pk" }]
  - sql: DESCRIBE EXTENDED d.parted
    on: replica
    contains:
      [{ data_type: "Unique Constraints for d.parted:[ {Constraint Name: uk, (Column Name: p, Key Sequence: 1)}]" }]
  - { diff: d, count: 0 }
