name: Dynamic partitions are named by their values as given, and are limited in number
steps:
  - sql: |
      CREATE TABLE visits (id INT) PARTITIONED BY (room INT);
      INSERT INTO visits PARTITION (room) VALUES (1, '007');
      INSERT INTO visits PARTITION (room = '008') VALUES (2);
      INSERT INTO visits PARTITION (room = 9Y) VALUES (3)
  - { sql: SHOW PARTITIONS visits, rows: [room=007, room=8, room=9] }
  - { sql: SELECT id FROM visits WHERE room = 7, rows: [1] }
  - { sql: "INSERT INTO visits PARTITION (room) SELECT 1, array(1)", error: 10044 }
  - { sql: "INSERT OVERWRITE TABLE visits PARTITION (room) IF NOT EXISTS SELECT 1, 1", error: 10127 }
  - sql: SET hive.exec.max.dynamic.partitions=2
  - sql: INSERT INTO visits VALUES (4, 1), (5, 2), (6, 3)
    error: Number of dynamic partitions created is 3, which is more than 2
  - { sql: UPDATE visits SET id = 0, error: which is more than 2 }
  - sql: |
      SET hive.exec.max.dynamic.partitions.pernode=1;
      INSERT INTO visits VALUES (4, 1), (5, 2)
  - { sql: "INSERT INTO visits VALUES (6, 1), (7, 2), (8, 3)", error: 20004 }
  - { sql: SELECT id FROM visits, rows: [1, 2, 3, 4, 5] }
