name: An aborted write id that the source got by a bootstrap is not taken for that of a later table of the same name
about: The way back replaces the source's table, so no transaction there has its first write id.
clusters:
  source:
    version: hive-4.0
    quirks:
      bootstrap-abort-not-logged: false
  replica:
    version: hive-4.0
    quirks:
      bootstrap-abort-not-logged: false
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.t1 (id INT, v STRING);
  - sql: INSERT INTO shop.t1 VALUES (2, 'fig')
    as: etl
    hold: txn.commit
  - policy: dr
    database: shop
  - replicate: dr
  - sql: INSERT INTO shop.t1 VALUES (23, 'ham')
  - continue: etl
    error: already aborted
  - promote: shop
    on: replica
  - sql: ALTER DATABASE shop SET DBPROPERTIES ('repl.source.for'='back')
    on: replica
  - policy: back
    database: shop
    from: replica
    to: source
  - replicate: back
  - policy: back
    with:
      hive.repl.failover.start: "true"
  - replicate: back
  - policy: back
    with: {}
  - promote: shop
    on: source
  - resume: dr
  - replicate: dr
  - replicate: dr
    as: run
    hold: dump.finish
  - sql: |
      DROP TABLE shop.t1;
      CREATE TABLE shop.t1 (id INT, v STRING);
      INSERT INTO shop.t1 VALUES (37, 'nut');
  - continue: run
