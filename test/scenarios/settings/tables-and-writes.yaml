name: Settings decide what a new table gets, and what may be written
clusters: { source: {}, old: { version: hdp-2.6.5 } }
steps:
  - sql: |
      SET hive.table.parameters.default=team=ops,rule=a=b,broken;
      SET hive.external.table.purge.default=true;
      CREATE EXTERNAL TABLE gauges (level INT) LOCATION '/landing/gauges' TBLPROPERTIES ('team'='field');
      RESET;
      INSERT INTO gauges VALUES (14);
  - { sql: SHOW TBLPROPERTIES gauges('team'), rows: [[field, null]] }
  - { sql: SHOW TBLPROPERTIES gauges('rule'), rows: [[a=b, null]] }
  - sql: SET hive.ddl.createtablelike.properties.whitelist=rule; CREATE EXTERNAL TABLE alike LIKE gauges
  - { sql: SHOW TBLPROPERTIES alike('rule'), rows: [[a=b, null]] }
  - { sql: SHOW TBLPROPERTIES alike('team'), rows: [["Table default.alike does not have property: team", null]] }
  - { sql: SET hive.ctas.external.tables=false; CREATE EXTERNAL TABLE copied AS SELECT 1 id, error: 10070 }
  - { sql: SET hive.insert.into.external.tables=false; INSERT INTO gauges VALUES (15), error: 10071 }
  - sql: RESET; DROP TABLE gauges
  - { ls: /landing, rows: [] }

  - sql: CREATE TABLE people (id INT NOT NULL ENABLE)
  - { sql: INSERT INTO people VALUES (NULL), error: NOT NULL constraint violated }
  - sql: SET hive.constraint.notnull.enforce=false; INSERT INTO people VALUES (NULL); SELECT id FROM people
    rows: [[null]]

  - sql: |
      INSERT OVERWRITE DIRECTORY '/landing/ids' SELECT 7;
      dfs -mv /landing/ids/000000_0 /landing/ids/ids.txt;
      dfs -cp /landing/ids/ids.txt /landing/ids.txt;
      CREATE EXTERNAL TABLE spread (id INT) CLUSTERED BY (id) INTO 4 BUCKETS;
      CREATE EXTERNAL TABLE packed (id INT) STORED AS ORC;
  - sql: SET hive.strict.checks.bucketing=false; LOAD DATA INPATH '/landing/ids' INTO TABLE spread; SELECT id FROM spread
    rows: [7]
  - { ls: /warehouse/tablespace/external/hive/spread, rows: [ids.txt] }
  - { sql: LOAD DATA INPATH '/landing/ids.txt' INTO TABLE packed, error: does not match the file format }
  - sql: SET hive.fileformat.check=false; LOAD DATA INPATH '/landing/ids.txt' INTO TABLE packed
  - { sql: SELECT id FROM packed, error: Malformed ORC file }

  - configure: { hive.compactor.compact.insert.only: false }
  - sql: |
      CREATE TABLE notes (id INT) STORED AS TEXTFILE;
      INSERT INTO notes VALUES (1);
      INSERT INTO notes VALUES (2);
      ALTER TABLE notes COMPACT 'major' AND WAIT;
  - advance: 1m
  - ls: /warehouse/tablespace/managed/hive/notes
    rows: [delta_0000001_0000001_0000, delta_0000002_0000002_0000]

  - { sql: CREATE EXTERNAL TABLE copied AS SELECT 1 id, on: old, error: 10070 }
  - sql: |
      SET hive.enforce.bucketing=false;
      CREATE TABLE spread (id INT) CLUSTERED BY (id) INTO 4 BUCKETS;
      INSERT INTO spread VALUES (1), (2);
      CREATE TABLE acid (id INT) CLUSTERED BY (id) INTO 4 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
    on: old
  - { ls: /apps/hive/warehouse/spread, on: old, rows: ["000000_0"] }
  - { sql: INSERT INTO acid VALUES (1), on: old, error: 29999 }
