name: Settings let a SELECT name its columns by position, or by a regular expression
clusters: { source: {}, old: { version: hdp-2.6.5 } }
steps:
  - sql: &table |
      CREATE EXTERNAL TABLE visits (id INT, id2 INT, page STRING);
      INSERT INTO visits VALUES (1, 10, 'a'), (2, 20, 'a'), (3, 30, 'b');
  - { sql: "SELECT page, count(*) FROM visits GROUP BY 1", error: 10025 }
  - sql: SET hive.groupby.position.alias=true; SELECT upper(page), count(*) FROM visits GROUP BY 1
    rows: [[A, 2], [B, 1]]
  - { sql: SELECT page FROM visits GROUP BY 2, error: 10220 }
  - { sql: SELECT id FROM visits ORDER BY 1 DESC LIMIT 1, rows: [3] }
  - { sql: SET hive.orderby.position.alias=false; SELECT id FROM visits ORDER BY 1 DESC LIMIT 1, rows: [1] }

  - { sql: "SELECT `id.*` FROM visits", error: 10004 }
  - sql: SET hive.support.quoted.identifiers=none
  - { sql: "SELECT `ID.*` FROM visits WHERE page = 'b'", rows: [[3, 30]] }
  - { sql: "SELECT v.`(id|page)?+.+` FROM visits v WHERE `page` = 'b'", rows: [30] }
  - { sql: "SELECT `x.*` FROM visits", error: 10002 }

  - { sql: *table, on: old }
  - note: In Hive 1.2 a number in ORDER BY is a constant, until one setting makes positions of both kinds.
    sql: SELECT id FROM visits ORDER BY 1 DESC LIMIT 1
    on: old
    rows: [1]
  - sql: SET hive.groupby.orderby.position.alias=true; SELECT page FROM visits GROUP BY 1 ORDER BY 1 DESC LIMIT 1
    on: old
    rows: [b]

  - { sql: "SET n=1; SET hive.variable.substitute=false; SELECT length('$${hiveconf:n}')", rows: [13] }
  - sql: SET hive.conf.validation=false; SET hive.txn.timout=1s
