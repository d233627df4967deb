name: Aggregates, groups, windows and order
steps:
  - sql: CREATE DATABASE hr
  - sql: USE hr
  - sql: CREATE TABLE emp (id INT, name STRING, dept INT, pay DECIMAL(8,2), score DOUBLE)
  - sql: INSERT INTO emp VALUES (1, 'ann', 10, 100.50, 1), (2, 'bob', 10, 200, 2), (3, 'cy', 20, 200, 4), (4, 'Di', NULL, NULL, NULL), (5, NULL, 10, 50.25, 2), (6, 'flo', 40, 10, 8)
  - sql: SELECT count(*), count(name), count(DISTINCT dept), sum(id), sum(pay), sum(score), avg(id), min(name), max(name), min(pay), sum(name), sum('1') FROM emp
  - sql: SELECT count(*), sum(id), avg(id), max(name), collect_list(id), variance(score), percentile(id, 0.5) FROM emp WHERE id > 99
  - sql: SELECT round(variance(score), 9), round(var_pop(score), 9), round(var_samp(score), 9), round(std(score), 9), round(stddev(score), 9), round(stddev_pop(score), 9), round(stddev_samp(score), 9), round(covar_pop(id, score), 9), round(covar_samp(id, score), 9), round(corr(id, score), 9), percentile(id, 0.25), percentile(id, array(0.5, 1)) FROM emp
  - sql: SELECT dept, count(*), sum(pay), sort_array(collect_set(score)), sort_array(collect_list(score)), var_samp(score), stddev_samp(score), covar_samp(id, score), corr(id, score) IS NULL FROM emp WHERE id > 1 GROUP BY dept
  - sql: SELECT id % 2, count(DISTINCT dept, pay) AS n, sum(DISTINCT pay), avg(DISTINCT score) FROM emp GROUP BY id % 2 HAVING n > 1
  - sql: SELECT dept, score, count(*), grouping__id, grouping(dept) FROM emp WHERE id < 5 GROUP BY dept, score WITH ROLLUP
  - sql: SELECT dept, pay, max(id) FROM emp WHERE id < 4 GROUP BY CUBE (dept, pay)
  - sql: SELECT dept, pay, max(id) FROM emp GROUP BY dept, pay GROUPING SETS (dept, pay, ())
  - sql: SELECT DISTINCT dept, pay > 100 FROM emp
  - sql: SELECT name FROM emp ORDER BY name
  - sql: SELECT name, dept AS d FROM emp ORDER BY d DESC, 1 DESC NULLS FIRST
  - sql: SELECT id FROM emp ORDER BY pay NULLS LAST, id DESC LIMIT 1, 3
  - sql: SELECT id, row_number() OVER (ORDER BY score DESC, id), lag(name) OVER (ORDER BY score DESC, id), lead(pay, 2, 0) OVER (ORDER BY score DESC, id), ntile(4) OVER (ORDER BY score DESC, id) FROM emp
  - sql: SELECT id, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w, sum(pay) OVER w, count(*) OVER w, avg(pay) OVER w FROM emp WINDOW w AS (PARTITION BY dept ORDER BY score DESC)
  - sql: SELECT id, sum(id) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING), max(pay) OVER (ORDER BY id ROWS 2 PRECEDING), sum(score) OVER (ORDER BY id RANGE BETWEEN 2 PRECEDING AND CURRENT ROW), first_value(name) OVER (ORDER BY id), last_value(name) OVER (ORDER BY id), last_value(name, true) OVER (ORDER BY id), count(name) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) FROM emp
  - sql: SELECT dept, sum(sum(pay)) OVER () FROM emp GROUP BY dept
  - sql: SELECT avg(pay) FROM emp
    note: "Differs: Hive's optimizer rewrites avg as sum / count, whose type varies with the plan; hivesim gives avg's own type, as Hive does in a window."
  - sql: SELECT dept, rank() OVER (ORDER BY sum(pay)) FROM emp GROUP BY dept LIMIT 0
  - sql: SELECT 1 + count(*) OVER (), min(id) OVER () AS low, max(id) OVER () FROM emp LIMIT 0
  - sql: SELECT CAST(id AS STRING), CAST(max(dept) AS STRING) FROM emp GROUP BY id LIMIT 0
  - sql: SELECT CAST(id AS STRING) FROM (SELECT id FROM emp) e LIMIT 0
