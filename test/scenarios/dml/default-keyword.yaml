name: DEFAULT stands for a column's default in VALUES, SET and MERGE
steps:
  - sql: |
      CREATE TABLE stock (id INT, count INT DEFAULT 10, note STRING);
      INSERT INTO stock VALUES (1, DEFAULT, DEFAULT), (2, 5, 'few');
      INSERT INTO stock (count, id) VALUES (DEFAULT, 3);
      UPDATE stock SET count = DEFAULT WHERE id = 2;
      MERGE INTO stock USING (SELECT 4 AS id) s ON stock.id = s.id
      WHEN NOT MATCHED THEN INSERT (note, id) VALUES ('listed', s.id);
      MERGE INTO stock USING (SELECT 5 AS id) s ON stock.id = s.id
      WHEN NOT MATCHED THEN INSERT VALUES (s.id, DEFAULT, 'all')
  - sql: SELECT * FROM stock
    rows: [[1, 10, null], [2, 10, few], [3, 10, null], [4, 10, listed], [5, 10, all]]
  - sql: MERGE INTO stock USING (SELECT 6 AS id) s ON stock.id = s.id WHEN NOT MATCHED THEN INSERT (id) VALUES (6, 1)
    error: same length as values (1 vs 2)
