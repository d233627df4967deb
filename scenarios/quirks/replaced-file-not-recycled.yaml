name: A load replaces a file that the next cluster of a chain still needs
about: >-
  An overwrite of a plain table fails after it has moved its files, so no event tells of it. The next insert gets a
  file name that the replica already has. The replica deletes the older file, and keeps no copy for its own replicas.
covers: [replaced-file-not-recycled]
clusters:
  source: { version: hdp-2.6.5 }
  replica: { version: hdp-2.6.5, quirks: { replaced-file-not-recycled: true } }
  third: { version: hdp-2.6.5 }
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
      INSERT INTO sales.orders VALUES (1);
  - { policy: dr, database: sales }
  - replicate: dr
  - sql: ALTER DATABASE sales SET DBPROPERTIES ('repl.source.for'='onward')
    on: replica
  - { policy: onward, database: sales, from: replica, to: third, retries: 0 }
  - replicate: onward
  - sql: INSERT INTO sales.orders VALUES (2)
  - sql: INSERT OVERWRITE TABLE sales.orders VALUES (3)
    fault: { at: write.log, kind: error }
    error: Injected error
  - sql: INSERT INTO sales.orders VALUES (4)
  - replicate: dr
  - replicate: onward
    error: File is missing from both source and cm path
    symptom: { frequency: rare }
  - diagnosis: Two INSERT events in the middle cluster's log name the missing file.
    metastore: SELECT count(*) FROM NOTIFICATION_LOG WHERE EVENT_TYPE = 'INSERT' AND MESSAGE LIKE '%000000_0_copy_1%'
    on: replica
    rows: [2]
  - note: Only a bootstrap gets past that event.
    sql: DROP DATABASE sales CASCADE
    on: third
    remedy: bootstrap
  - resume: onward
  - replicate: onward
  - { diff: sales, from: replica, to: third, count: 0 }
