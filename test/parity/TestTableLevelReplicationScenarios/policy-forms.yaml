name: Malformed policies are refused, and a pattern for everything is like none
covers:
  - TestTableLevelReplicationScenarios.testIncorrectTablePolicyInReplDump
  - TestTableLevelReplicationScenarios.testFullDbBootstrapReplicationWithDifferentReplPolicyFormats
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT);
      CREATE TABLE b (id INT);
  - { sql: REPL DUMP shop.a, error: ParseException }
  - { sql: REPL DUMP shop.'a'.b, error: ParseException }
  - { sql: REPL DUMP shop.'a'.'b'.'c', error: ParseException }
  - { sql: REPL DUMP shop., error: ParseException }
  - { sql: REPL DUMP shop.'', error: 20021 }
  - { sql: REPL DUMP shop.'a'.'', error: 20021 }
  - { sql: REPL DUMP shop REPLACE shop.'' FROM 1, error: 20021 }
  - { sql: REPL DUMP shop REPLACE depot FROM 1, error: SemanticException }
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { diff: shop, into: copy, rows: [] }
  - { sql: "REPL DUMP shop.'.*?'", save: dump }
  - { sql: "REPL LOAD all_copy FROM '${dump.dump_dir}'", on: replica }
  - { diff: shop, into: all_copy, rows: [] }
