name: Queries that Hive refuses
steps:
  - sql: CREATE DATABASE hr
  - sql: USE hr
  - sql: CREATE TABLE emp (id INT, name STRING, dept INT, tags MAP<STRING,INT>)
  - sql: CREATE TABLE dept (dept INT, title STRING)
  - sql: SELECT nope FROM emp
    error: Invalid table alias or column reference 'nope'
  - sql: SELECT emp.nope FROM emp
    error: Invalid column reference 'nope'
  - sql: SELECT x.id FROM emp
    error: Invalid table alias or column reference 'x'
  - sql: SELECT x.* FROM emp
    error: Invalid table alias 'x'
  - sql: SELECT emp.id FROM emp e
    error: Invalid table alias or column reference 'emp'
  - sql: SELECT id AS a FROM emp WHERE a = 1
    error: Invalid table alias or column reference 'a'
  - sql: SELECT dept FROM emp JOIN dept ON emp.dept = dept.dept
    error: Column dept Found in more than One Tables/Subqueries
  - sql: SELECT 1 FROM emp e JOIN dept e ON true
    error: Ambiguous table alias 'e'
  - sql: SELECT * FROM emp JOIN dept USING (id)
    error: Invalid function 'id'
    note: &wording "Differs: Not emulated: Hive's error here is a side effect of how it rewrites or re-plans the query, and misleads. hivesim names the mistake."
  - sql: SELECT * FROM (SELECT id, id FROM emp) t
    note: &lax "Differs: Not emulated: the gaps between Hive's two planners that let this mistake through. hivesim gives the error that Hive has for it."
  - sql: SELECT * FROM (SELECT id FROM emp)
    error: cannot recognize input near '<EOF>' '<EOF>' '<EOF>'
  - sql: SELECT name, count(*) FROM emp
    error: Expression not in GROUP BY key 'name'
  - sql: SELECT name FROM emp GROUP BY dept
    error: Expression not in GROUP BY key 'name'
  - sql: SELECT dept AS d FROM emp GROUP BY d
    error: Invalid table alias or column reference 'd'
  - sql: SELECT dept FROM emp GROUP BY dept HAVING id > 1
    error: Expression not in GROUP BY key
  - sql: SELECT id FROM emp HAVING id > 1
    error: HAVING specified without GROUP BY
  - sql: SELECT id FROM emp WHERE count(*) > 1
    error: Not yet supported place for UDAF 'count'
  - sql: SELECT sum(count(*)) FROM emp
    error: Not yet supported place for UDAF 'count'
  - sql: SELECT sum(id, dept) FROM emp
    error: Exactly one argument is
  - sql: SELECT sum(id > 1) FROM emp
    error: Only numeric or string type arguments are accepted but boolean is passed
  - sql: SELECT count(id, dept) FROM emp
    error: DISTINCT keyword must be specified
  - sql: SELECT count() FROM emp
    error: Argument
  - sql: SELECT max(tags) FROM emp
    error: Cannot support comparison of map<> type
  - sql: SELECT percentile(name, 0.5) FROM emp
    error: with (string, decimal(1,1))
  - sql: SELECT DISTINCT dept FROM emp GROUP BY dept
    error: SELECT DISTINCT and GROUP BY can not be in the same query
  - sql: SELECT id FROM emp ORDER BY 2
    note: *lax
  - sql: SELECT dept FROM emp GROUP BY dept ORDER BY id
    error: Invalid table alias or column reference 'id'
  - sql: SELECT rank() FROM emp
    error: Missing over clause for function
  - sql: SELECT id FROM emp WHERE rank() OVER (ORDER BY id) = 1
    error: Invalid column reference 'id'
    note: *wording
  - sql: SELECT sum(id) OVER w FROM emp
    error: Window
  - sql: SELECT sum(id) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 1 PRECEDING) FROM emp
    error: Window range invalid, start boundary is greater than end boundary
  - sql: SELECT upper(name) OVER () FROM emp
    error: Failed to breakup Windowing invocations into Groups.
  - sql: SELECT id FROM emp UNION ALL SELECT dept, title FROM dept
    error: Schema of both sides of union should match
  - sql: SELECT id FROM emp UNION ALL SELECT tags FROM emp
    error: "match: Column id is of type int on first table and type map<string,int>"
  - sql: SELECT id FROM emp WHERE id IN (SELECT dept, title FROM dept)
    error: Invalid SubQuery expression
  - sql: SELECT (SELECT dept, title FROM dept) FROM emp
    error: Unsupported SubQuery Expression  Currently SubQuery expressions
    note: *wording
  - sql: WITH a AS (SELECT * FROM a) SELECT * FROM a
    error: "Recursive cte a detected (cycle: a -> a)"
  - sql: WITH a AS (SELECT 1), a AS (SELECT 2) SELECT * FROM a
    error: Ambiguous table alias 'a'
  - sql: SELECT * FROM emp LATERAL VIEW explode(tags) t AS k
    error: clause does not match the number of columns output by the UDTF
  - sql: SELECT * FROM emp LATERAL VIEW upper(name) t AS k
    error: AS clause has an invalid number of aliases. Error encountered
    note: *wording
  - sql: SELECT * FROM emp LIMIT -1
    error: near 'LIMIT'
  - sql: SELECT *
    error: Invalid column reference
