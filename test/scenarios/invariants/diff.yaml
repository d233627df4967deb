name: diff names the first difference of each table
steps:
  - sql: |
      CREATE DATABASE a;
      CREATE DATABASE b;
      CREATE TABLE a.lost (id INT);
      CREATE TABLE b.stray (id INT);
      CREATE TABLE a.typed (id INT);
      CREATE TABLE b.typed (id BIGINT);
      CREATE TABLE a.days (id INT) PARTITIONED BY (day INT);
      CREATE TABLE b.days (id INT) PARTITIONED BY (day INT);
      ALTER TABLE a.days ADD PARTITION (day=1);
      CREATE TABLE a.twice (id INT);
      CREATE TABLE b.twice (id INT);
      CREATE TABLE a.shuffled (id INT);
      CREATE TABLE b.shuffled (id INT);
      INSERT INTO a.twice VALUES (1), (1), (2);
      INSERT INTO b.twice VALUES (1), (2), (2);
      INSERT INTO a.shuffled VALUES (1), (NULL);
      INSERT INTO b.shuffled VALUES (NULL);
      INSERT INTO b.shuffled VALUES (1);
  - stop: source
  - diff: A
    to: source
    into: b
    rows: [[days, partitions], [lost, missing], [stray, extra], [twice, rows], [typed, columns]]
  - { diff: typo, error: 10072 }
