name: Statistics that an unfinished overwrite of a plain table has yet to replace are no violation, on either side
clusters:
  source: { conf: { hive.strict.managed.tables: false, hive.create.as.acid: false, hive.create.as.insert.only: false } }
  replica: {}
steps:
  - sql: CREATE DATABASE shop; CREATE TABLE shop.t (id INT) STORED AS ORC; INSERT INTO shop.t VALUES (1)
  - { sql: INSERT OVERWRITE TABLE shop.t VALUES (4), fault: write.log, error: true }
  - { policy: dr, database: shop }
  - replicate: dr
  - advance: 10m
  - { sql: SELECT max(id) FROM shop.t, rows: [1] }
  - { sql: SELECT max(id) FROM shop.t, on: replica, rows: [1] }
