name: A shipped build does not heed the parameters of our own remedies
clusters:
  source: { version: hdp-3.1.5 }
  replica: { version: hdp-3.1.5 }
steps:
  - sql: CREATE DATABASE d; CREATE TABLE d.t (id INT)
  - { policy: dr, database: d }
  - replicate: dr
  - sql: |
      ALTER DATABASE d SET DBPROPERTIES
      ('hivesim.repl.unfinished.dump'='/another', 'hivesim.repl.bootstrap.end.id'='1000')
    on: replica
  - sql: INSERT INTO d.t VALUES (1)
  - replicate: dr
  - { sql: SELECT * FROM d.t, on: replica, rows: [1] }
  - metastore: SELECT PARAM_KEY FROM DATABASE_PARAMS WHERE PARAM_KEY = 'hive.repl.first.inc.pending'
    on: replica
    rows: []
