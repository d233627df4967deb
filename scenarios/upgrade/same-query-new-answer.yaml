name: The same query gives another answer after the upgrade
about: Nothing fails, and no table changes. Hive 3 types literals, casts text and prints decimals in other ways than Hive 1.2.
clusters: { source: { version: hdp-2.6.5 } }
steps:
  - sql: |
      CREATE TABLE feed (price DECIMAL(10,2), flag STRING, day STRING, discount INT);
      INSERT INTO feed VALUES (10.50, 'false', '2024-13-01', NULL);
      CREATE VIEW report AS
        SELECT price, 1.0 / 3 AS third, CAST(flag AS BOOLEAN) AS flag, CAST(day AS DATE) AS day,
          greatest(discount, 0) AS discount FROM feed;
  - note: On Hive 1.2 the number 1.0 is a DOUBLE, any text is TRUE, there is no month 13, and greatest passes over NULL.
    sql: SELECT * FROM report
    rows: [[10.5, 0.3333333333333333, true, null, 0]]
  - { upgrade: source, to: hdp-3.1.5 }
  - ask: Which of the five values are still the same?
    sql: SELECT price, third, flag, day, discount FROM report
    rows: [[10.50, 0.333333, false, 2025-01-01, null]]
