name: Bad partition specs
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE orders (id INT) PARTITIONED BY (day STRING, hour INT)
  - sql: CREATE TABLE flat (id INT)
  - sql: ALTER TABLE orders ADD PARTITION (day='mon', hour=1) PARTITION (day='mon', hour=2)
  - { sql: "ALTER TABLE orders ADD PARTITION (day='mon', hour=1)", error: Partition already exists }
  - sql: ALTER TABLE orders ADD PARTITION (day='tue')
    error: "shop.orders: partition spec {day=tue} doesn't contain all (2) partition columns"
  - sql: ALTER TABLE orders ADD PARTITION (day='tue', hour)
    error: partition spec is invalid; field hour does not exist or is empty
  - sql: ALTER TABLE orders ADD PARTITION (day='tue', absent=1)
    error: "shop.orders: Partition spec {day=tue, absent=1} contains non-partition columns"
  - sql: ALTER TABLE orders ADD PARTITION (day='tue', hour='noon')
    error: Cannot add partition column hour of type string as it cannot be converted to type int
  - sql: ALTER TABLE orders ADD PARTITION (day='', hour=1)
    error: partition spec is invalid; field day does not exist or is empty
  - sql: ALTER TABLE orders ADD PARTITION (day='__HIVE_DEFAULT_PARTITION__', hour=1)
    error: "Partition value contains a reserved substring (User value: __HIVE_DEFAULT_PARTITION__ Reserved"
  - sql: ALTER TABLE flat ADD PARTITION (day='mon')
    error: "shop.flat table is not partitioned but partition spec exists: {day=mon}"
  - sql: ALTER TABLE orders DROP PARTITION (absent=1)
    error: NullPointerException
    note: &npe "Differs: Hive fails with a bug of its own, and hivesim says what is wrong."
  - sql: ALTER TABLE flat DROP PARTITION (day='mon')
    error: NullPointerException
    note: *npe
  - sql: ALTER TABLE orders PARTITION (day='sun', hour=1) RENAME TO PARTITION (day='sat', hour=1)
    error: "Rename partition: source partition [day=sun/hour=1] does not exist"
  - sql: ALTER TABLE orders PARTITION (day='mon', hour=1) RENAME TO PARTITION (day='mon', hour=2)
    error: Unable to rename partition. Partition already exists
  - sql: ALTER TABLE orders PARTITION (day='sun', hour=1) SET LOCATION '/data/sun'
    error: Partition not found {day=sun, hour=1}
  - sql: ALTER TABLE orders PARTITION (day='sun', hour=1) SET FILEFORMAT ORC
    error: Partition not found {day=sun, hour=1}
  - { sql: SHOW PARTITIONS flat, error: Table flat is not a partitioned table }
  - sql: SHOW PARTITIONS flat PARTITION (day='mon')
    error: "shop.flat table is not partitioned but partition spec exists: {day=mon}"
  - sql: SHOW PARTITIONS orders PARTITION (absent=1)
    error: "shop.orders: Partition spec {absent=1} contains non-partition columns"
  - { sql: "DESCRIBE orders PARTITION (day='sun', hour=1)", error: "Partition not found {day=sun, hour=1}" }
  - sql: DESCRIBE orders PARTITION (day='mon')
    error: Error in getting fields from serde.Invalid Field null
    note: *npe
  - sql: SHOW TABLE EXTENDED LIKE 'orders' PARTITION (day='sun', hour=1)
    error: Partition not found {day=sun, hour=1}
  - { sql: TRUNCATE TABLE flat PARTITION (day='mon'), error: Partition spec for non partitioned table flat }
  - { sql: "TRUNCATE TABLE orders PARTITION (day='sun', hour=1)", error: "Partition not found {day=sun, hour=1}" }
  - sql: TRUNCATE TABLE orders PARTITION (absent=1)
    error: "shop.orders: Partition spec {absent=1} contains non-partition columns"
  - sql: INSERT INTO flat PARTITION (day='mon') VALUES (1)
    error: "shop.flat table is not partitioned but partition spec exists: {day=mon}"
  - sql: INSERT INTO orders PARTITION (day='mon') VALUES (1)
    error: Line 1:30 Partition not found ''mon''
    note: "Differs: Not emulated: the line and column of this error."
  - sql: INSERT INTO orders PARTITION (day='mon', absent=1) VALUES (1)
    error: "shop.orders: Partition spec {day=mon, absent=1} contains non-partition columns"
  - sql: INSERT INTO orders PARTITION (day, hour=1) VALUES (1, 'mon')
    error: Dynamic partition cannot be the parent of a static partition
  - sql: SET hive.exec.dynamic.partition.mode=strict
  - sql: INSERT INTO orders PARTITION (day, hour) VALUES (1, 'mon', 1)
    error: Dynamic partition strict mode requires at least one static partition column. To turn this off
  - sql: SET hive.exec.drop.ignorenonexistent=false
  - { sql: ALTER TABLE orders DROP PARTITION (day='sun'), error: Partition not found (day = 'sun') }
  - sql: SHOW PARTITIONS orders
