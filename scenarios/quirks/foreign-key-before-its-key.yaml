name: A foreign key onto its own table stops replication
about: >-
  A load adds a foreign key to a table that exists. The metastore then has none of that table's own keys at hand, so it
  fails if the foreign key refers to one. Every run fails in that way, and so does a bootstrap.
covers: [foreign-key-before-its-key]
clusters:
  source: { quirks: { foreign-key-before-its-key: true } }
  replica: { quirks: { foreign-key-before-its-key: true } }
steps:
  - sql: CREATE DATABASE hr
  - { policy: dr, database: hr }
  - replicate: dr
  - sql: |
      CREATE TABLE hr.staff (id INT, boss INT,
        CONSTRAINT staff_id UNIQUE (id) DISABLE NOVALIDATE,
        CONSTRAINT staff_boss FOREIGN KEY (boss) REFERENCES hr.staff (id) DISABLE NOVALIDATE)
  - ask: The source took the table. Does the replica?
    replicate: dr
    error: MetaException(message:java.lang.NullPointerException)
    symptom: true
  - diagnosis: The source has a foreign key from a table onto itself.
    metastore: SELECT CONSTRAINT_NAME FROM KEY_CONSTRAINTS WHERE CHILD_TBL_ID = PARENT_TBL_ID
    rows: [staff_boss]
  - note: Drop the foreign key. Its event is still in the way, so bootstrap again too.
    sql: ALTER TABLE hr.staff DROP CONSTRAINT staff_boss
    remedy: bootstrap
  - { sql: DROP DATABASE hr CASCADE, on: replica }
  - { policy: again, database: hr }
  - replicate: again
  - { diff: hr, rows: [] }
