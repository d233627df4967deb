name: A file with a mistake in a further setting opens, and its steps fail until the value is mended
clusters:
  source:
    conf: { hive.error.on.empty.partition: perhaps, hive.exec.max.dynamic.partitons: 5 }
steps:
  - { sql: SELECT 1, error: "hive.error.on.empty.partition expects true or false, not 'perhaps'" }
  - configure: { hive.error.on.empty.partition: false }
  - { sql: SELECT 1, rows: [1] }
