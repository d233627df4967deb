name: MSCK brings the partitions in line with the directories
steps:
  - sql: CREATE EXTERNAL TABLE t (a INT) PARTITIONED BY (p INT, q STRING) LOCATION '/t'; ALTER TABLE t ADD PARTITION (p=9, q='z')
  - { put: /t/p=01/q=a%2Fb/f, text: "1\n" }
  - { put: /t/_SUCCESS, text: "" }
  - sql: dfs -rm -r /t/p=9; MSCK TABLE t
    rows: ["Partitions not in metastore: t:p=1/q=a%2Fb", "Partitions missing from filesystem: t:p=9/q=z"]
  - { sql: SHOW PARTITIONS t, rows: [p=9/q=z] }
  - { sql: MSCK REPAIR TABLE t; SELECT * FROM t, rows: [[1, 1, a/b]] }
  - { sql: SHOW PARTITIONS t, count: 2 }
  - { sql: MSCK REPAIR TABLE t SYNC PARTITIONS; SHOW PARTITIONS t, rows: [p=1/q=a%2Fb] }
  - { sql: MSCK REPAIR TABLE t, count: 0 }
  - { sql: dfs -mkdir /t/stray; MSCK REPAIR TABLE t, error: Invalid partition name }
  - { sql: SET hive.msck.path.validation=skip; MSCK REPAIR TABLE t, count: 0 }
