name: MSCK finds the directories that dfs makes and removes
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE EXTERNAL TABLE logs (line STRING) PARTITIONED BY (day STRING, hour INT) LOCATION '/data/logs'
  - sql: dfs -mkdir -p /data/logs/day=mon/hour=1 /data/logs/day=tue/hour=2 /data/logs/_tmp /data/logs/day=wed
  - { sql: MSCK TABLE logs, error: return code 1 from }
  - sql: dfs -rmdir /data/logs/day=wed
  - sql: MSCK TABLE logs
    note: &msck "Differs: HiveServer2 only logs MSCK's findings. hivesim returns them as rows, so that a scenario can check them."
  - sql: SHOW PARTITIONS logs
  - sql: MSCK REPAIR TABLE logs
    note: *msck
  - sql: SHOW PARTITIONS logs
  - sql: dfs -rm -r -skipTrash /data/logs/day=mon
  - sql: dfs -mkdir -p /data/logs/day=thu/hour=4
  - sql: MSCK REPAIR TABLE logs DROP PARTITIONS
    note: *msck
  - sql: SHOW PARTITIONS logs
  - sql: dfs -mv /data/logs/day=tue /data/logs/day=fri
  - sql: MSCK REPAIR TABLE shop.logs SYNC PARTITIONS
    note: *msck
  - sql: SHOW PARTITIONS logs
  - sql: dfs -mkdir -p /data/logs/stray /data/logs/day=sat/hour=6
  - { sql: MSCK REPAIR TABLE logs, error: return code 1 from }
  - sql: SET hive.msck.path.validation=skip
  - sql: MSCK REPAIR TABLE logs ADD PARTITIONS
    note: *msck
  - sql: SHOW PARTITIONS logs
  - { sql: MSCK REPAIR TABLE absent, error: Table not found }
  - sql: dfs -touchz /data/logs/day=sat/hour=6/empty
  - sql: dfs -ls -C /data/logs
  - sql: dfs -ls -C -R /data/logs/day=sat
  - sql: dfs -ls -C -d /data/logs/day={fri,s*}
  - sql: dfs -count /data/logs
  - sql: dfs -du /data/logs/day=sat
  - sql: dfs -du -s -h /data/logs
  - sql: dfs -cat /data/logs/day=sat/hour=6/empty
  - sql: dfs -test -d /data/logs
  - { sql: dfs -test -e /data/absent, error: true }
  - { sql: dfs -ls /data/absent, error: true }
  - { sql: dfs -cat /data/logs, error: true }
  - { sql: dfs -mkdir /data/a/b, error: true }
  - { sql: dfs -rm /data/logs, error: true }
