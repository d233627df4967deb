name: A table cannot be renamed to the name of another
about: >-
  Outside a load, this is all that the message means.
clusters: { source: {} }
steps:
  - sql: CREATE DATABASE sales; CREATE TABLE sales.orders (id INT); CREATE TABLE sales.bookings (id INT)
  - sql: ALTER TABLE sales.orders RENAME TO sales.bookings
    error: already exists
    symptom: { codes: [40013], words: ["Unable to alter table. new table ... already exists"] }
  - diagnosis: The database is no replica.
    metastore: SELECT PARAM_VALUE FROM DATABASE_PARAMS JOIN DBS USING (DB_ID) WHERE NAME = 'sales' AND PARAM_KEY = 'repl.last.id'
    rows: []
  - { note: Choose another name., remedy: statement, sql: ALTER TABLE sales.orders RENAME TO sales.purchases }
