name: Compaction does not disturb a running query
about: >-
  A worker writes beside the files that a query reads. The cleaner deletes those only after every
  transaction that was open when the worker finished has ended.
covers: [A4, R7]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT, item STRING);
  - sql: INSERT INTO sales.orders VALUES (1, 'tea')
  - note: A report takes its snapshot, and is slow to read.
    sql: SELECT * FROM sales.orders
    as: report
    hold: query.read
  - sql: UPDATE sales.orders SET item = 'jam'
  - note: The compaction does not wait for the report.
    sql: ALTER TABLE sales.orders COMPACT 'major' AND WAIT
  - advance: 1h
  - note: The cleaner does. The new base is too new for the report, which needs the first delta.
    ls: /warehouse/tablespace/managed/hive/sales.db/orders
    contains: [base_0000002, delta_0000001_0000001_0000]
  - ask: Does the report see tea or jam?
    continue: report
    rows: [[1, tea]]
  - advance: 5s
  - ls: /warehouse/tablespace/managed/hive/sales.db/orders
    rows: [base_0000002]
