name: A managed table must be transactional
about: >-
  hive.strict.managed.tables allows no other. Scripts from HDP 2 meet this when they make a table managed in order to
  truncate or drop its data.
clusters: { source: {} }
steps:
  - sql: CREATE EXTERNAL TABLE logs (id INT) LOCATION '/data/logs'; INSERT INTO logs VALUES (1)
  - sql: ALTER TABLE logs SET TBLPROPERTIES ('EXTERNAL'='FALSE')
    error: Table is marked as a managed table but
    symptom: { codes: [40013] }
  - note: Keep the table external, and let it own its data.
    remedy: statement
    sql: ALTER TABLE logs SET TBLPROPERTIES ('external.table.purge'='true')
  - sql: DROP TABLE logs
  - { ls: /data, rows: [] }
