name: A reader on the replica never gets the files of a table that took its table's name
steps:
  - sql: |
      CREATE DATABASE d;
      CREATE TABLE d.a (id INT);
      CREATE TABLE d.b (id INT);
      INSERT INTO d.a VALUES (1);
      INSERT INTO d.b VALUES (2);
  - { policy: dr, database: d }
  - replicate: dr
  - sql: |
      DROP TABLE d.a;
      ALTER TABLE d.b RENAME TO d.a;
  - { sql: SELECT * FROM d.a, on: replica, as: reader, hold: query.read }
  - replicate: dr
  - { continue: reader, error: dropped or renamed meanwhile }
