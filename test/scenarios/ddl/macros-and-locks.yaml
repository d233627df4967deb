name: Macros and temporary functions belong to one connection, and explicit locks are refused
steps:
  - sql: |
      CREATE TABLE sales (id INT);
      INSERT INTO sales VALUES (1), (2);
      CREATE TEMPORARY MACRO twice(x BIGINT) x * 2;
      CREATE TEMPORARY MACRO answer() twice(21);
      CREATE TEMPORARY FUNCTION shout AS 'com.example.Shout';
      RELOAD FUNCTION;
  - { sql: "SELECT twice(sum(id)), answer(), twice('4') FROM sales", rows: [[6, 42, 8]] }
  - note: A body keeps the macros that it was made with.
    sql: |
      CREATE TEMPORARY MACRO twice(x INT) twice(x) + 1;
      SELECT twice(1), answer();
    rows: [[3, 42]]
  - { sql: "SELECT twice(1, 2)", error: 10015 }
  - { sql: SELECT twice(1), connection: other, error: 10011 }
  - { sql: CREATE TEMPORARY MACRO m(x INT) 1, error: Expected columns }
  - { sql: CREATE TABLE t (id INT CHECK (twice(id) > 0)), error: 10326 }
  - { sql: SHOW FUNCTIONS LIKE 'shout|answer', rows: [answer, shout] }
  - { sql: SELECT shout(id) FROM sales, error: calling the user function shout }
  - sql: |
      DROP TEMPORARY FUNCTION shout;
      DROP TEMPORARY MACRO answer;
  - { sql: SHOW FUNCTIONS LIKE 'shout|answer', rows: [] }
  - { sql: DROP FUNCTION upper, error: 10301 }
  - { sql: LOCK TABLE sales EXCLUSIVE, error: 10271 }
  - { sql: UNLOCK DATABASE default, error: 10271 }
