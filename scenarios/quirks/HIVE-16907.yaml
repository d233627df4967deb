name: The shipped build refuses a database and a table inside one pair of backquotes
about: >-
  HDP 2.6.5 splits such a name at its dot, and tools such as Kylin write it. HDP 3.1.5 refuses it, although its own
  SHOW CREATE TABLE prints it.
covers: [HIVE-16907]
clusters:
  source: { version: hdp-2.6.5, quirks: { HIVE-16907: true } }
steps:
  - sql: |
      CREATE DATABASE harbour;
      CREATE TABLE `harbour.berths` (id INT);
      INSERT INTO `harbour.berths` VALUES (1);
  - { upgrade: source, to: hdp-3.1 }
  - ask: The table has survived the upgrade. Does the statement that filled it still run?
    sql: INSERT INTO `harbour.berths` VALUES (2)
    error: Table or database name may not contain dot(.) character 'harbour.berths'
  - { sql: DROP TABLE IF EXISTS `harbour.berths`, error: may not contain dot }
  - note: Each name needs its own backquotes.
    sql: SELECT id FROM `harbour`.`berths`
    rows: [1]
