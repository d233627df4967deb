name: dfs works on the emulated file systems
steps:
  - { put: /a/x1, text: "one\n" }
  - { put: /a/b/x2, text: "two\n" }
  - { sql: "dfs -cat /a/x? /a/{b,c}/x[0-9]", rows: [one, two] }
  - { sql: dfs -mkdir /a/c; dfs -touchz /a/c/empty; dfs -ls -R -C /a, rows: [/a/b, /a/b/x2, /a/c, /a/c/empty, /a/x1] }
  - sql: dfs -chown -R etl:hadoop /a; dfs -ls /a/b
    rows: [Found 1 items, "-rw-r--r--   3 etl hadoop          4 2020-01-01 00:00 /a/b/x2"]
  - { sql: dfs -du -s /a, rows: ["8  24  /a"] }
  - { sql: dfs -count /a, rows: ["           3            3                  8 /a"] }
  - { sql: dfs -checksum /a/x1, count: 1 }
  - sql: dfs -test -d /a; dfs -test -z /a/c/empty
  - { sql: dfs -test -e /absent, error: 1 }
  - { sql: dfs -cp /a hdfs://replica:8020/copy; dfs -cat hdfs://replica:8020/copy/b/x2, rows: [two] }
  - { sql: dfs -cp /a/x1 file:///x; dfs -ls -C file:///, rows: ["file:///x"] }
  - { sql: dfs -cp /a /a/b, error: subdirectory of itself }
  - { sql: dfs -cp /a/x1 /a/b/x2, error: File exists }
  - { sql: dfs -mv /a/x1 file:///y, error: Does not match target filesystem }
  - { sql: dfs -mkdir /no/parent, error: No such file or directory }
  - { sql: dfs -rm /a, error: Is a directory }
  - { sql: dfs -rmdir /a, error: Directory is not empty }
  - { sql: dfs -rmdir --ignore-fail-on-non-empty /a; dfs -ls -C -d /a, rows: [/a] }
  - { sql: dfs -rm /a/x1 /typo, error: No such file or directory }
  - { sql: dfs -mv /a/x1 /a/b; dfs -rmr /a/b; dfs -cat /user/hive/.Trash/Current/a/b/*, rows: [one, two] }
  - { sql: dfs -rm -skipTrash /a/c/*, rows: [Deleted /a/c/empty] }
  - { sql: dfs -rm -f /absent; dfs -rmdir /a/c; dfs -ls /a, count: 0 }
  - { sql: dfs -put /x /y, error: does not emulate dfs -put }
