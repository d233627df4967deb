name: A setting that would change data is refused by name, however it is set
clusters:
  source:
    conf:
      hive.typecheck.on.insert: false
      # These say what the emulator does anyway, or only tune a query.
      hive.exec.max.created.files: 100000L
      hive.compactor.delta.pct.threshold: 0.1f
      hive.compactor.check.interval: 300L
      hive.materializedview.rewriting.time.window: 0s
      hive.materializedview.fileformat: orc
      hive.unlock.numretries: 10
      hive.security.authorization.enabled: true
  target: {}
  old: { version: hdp-2.6.5 }
steps:
  - { sql: SHOW DATABASES, error: does not emulate the setting hive.typecheck.on.insert=false }
  - { sql: SHOW DATABASES, on: target, error: hive.typecheck.on.insert=false }
  - { configure: { hive.txn.timeout: 10s }, error: hive.typecheck.on.insert=false }
  - configure: { hive.typecheck.on.insert: "TRUE" }
  - sql: CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='1')

  - { configure: { metastore.stats.auto.analyze: all }, error: does not emulate the setting metastore.stats.auto.analyze }
  - { sql: SET hive.compat=latest, error: does not emulate the setting hive.compat=latest. It can only be 0.12 }
  - { sql: "SET hiveconf:hive.test.mode=true", error: does not emulate the setting hive.test.mode }
  - { sql: SET hive.compat, rows: [hive.compat is undefined] }
  - { sql: SET hive.exec.max.created.files=10, error: It can only be 100000 or more }
  - sql: SET hive.exec.max.created.files=500000
  - sql: REPL DUMP sales WITH ('hive.exim.uri.scheme.whitelist'='s3a')
    error: does not emulate the setting hive.exim.uri.scheme.whitelist
  - policy: nightly
    database: sales
    with: { hive.repl.move.optimized.scheme: "s3a, HDFS" }
    error: does not emulate the setting hive.repl.move.optimized.scheme
  - { policy: nightly, database: sales, with: { hive.repl.move.optimized.scheme: s3a } }

  - note: A setting that a release lacks does nothing there.
    sql: SET hive.outerjoin.supports.filters=false
  - { sql: SET hive.outerjoin.supports.filters=false, on: old, error: does not emulate the setting }
  - { sql: SET hive.mm.allow.originals=false, on: old }
