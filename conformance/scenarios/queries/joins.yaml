name: Joins, subqueries, set operations and lateral views
steps:
  - sql: CREATE DATABASE hr
  - sql: USE hr
  - sql: CREATE TABLE emp (id INT, name STRING, dept INT, pay DECIMAL(8,2), score DOUBLE)
  - sql: INSERT INTO emp VALUES (1, 'ann', 10, 100.50, 1), (2, 'bob', 10, 200, 2), (3, 'cy', 20, 200, 4), (4, 'Di', NULL, NULL, NULL), (5, NULL, 10, 50.25, 2), (6, 'flo', 40, 10, 8)
  - sql: CREATE TABLE dept (dept INT, title STRING)
  - sql: INSERT INTO dept VALUES (10, 'ops'), (20, 'dev'), (30, 'law'), (NULL, 'none')
  - sql: SELECT * FROM emp e JOIN dept d ON e.dept = d.dept
  - sql: SELECT e.id, d.title FROM emp e LEFT JOIN dept d ON e.dept = d.dept AND e.id > 1
  - sql: SELECT e.id, d.title FROM emp e RIGHT JOIN dept d ON e.dept <=> d.dept
  - sql: SELECT * FROM emp FULL JOIN dept USING (dept)
    note: "Differs: Hive puts the left table's name before a USING column, and hivesim none."
  - sql: SELECT * FROM dept d LEFT SEMI JOIN emp e ON e.dept = d.dept
  - sql: SELECT e.id, d.dept FROM emp e, dept d WHERE e.dept > d.dept
  - sql: SELECT id FROM emp WHERE dept IN (SELECT dept FROM dept)
  - sql: SELECT id FROM emp WHERE dept NOT IN (SELECT dept FROM dept)
  - sql: SELECT id FROM emp e WHERE NOT EXISTS (SELECT 1 FROM dept d WHERE d.dept = e.dept)
  - sql: SELECT title, (SELECT count(*) FROM emp e WHERE e.dept = d.dept) FROM dept d
  - sql: WITH a AS (SELECT id, pay FROM emp WHERE pay > 60), b AS (SELECT * FROM a WHERE id > 1) SELECT * FROM b
  - sql: SELECT * FROM (SELECT id, pay FROM emp WHERE id < 3 UNION ALL SELECT 7L, 0.125) u
  - sql: SELECT dept FROM emp UNION SELECT dept FROM dept ORDER BY dept
    note: "Differs: Hive puts an alias of its own making before the columns of a bare set operation, and hivesim none."
  - sql: SELECT * FROM (SELECT dept FROM emp INTERSECT SELECT dept FROM dept) u
  - sql: SELECT * FROM (SELECT dept FROM emp EXCEPT ALL SELECT dept FROM dept) u
  - sql: SELECT id, part FROM emp LATERAL VIEW explode(split(name, 'o')) p AS part
  - sql: SELECT * FROM dept LATERAL VIEW OUTER posexplode(if(dept = 10, array('a', 'b'), NULL)) p
  - sql: SELECT title, k, v FROM dept LATERAL VIEW explode(map('d', dept)) m AS k, v LATERAL VIEW explode(array(1, 2)) n AS x WHERE x = 2
