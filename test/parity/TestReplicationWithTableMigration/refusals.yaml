name: A source without strict managed tables refuses changes of kind and of location
covers:
  - TestReplicationWithTableMigration.dynamicallyConvertManagedToExternalTable
  - TestReplicationWithTableMigration.dynamicallyConvertExternalToManagedTable
  - TestReplicationWithTableMigrationEx.dynamicallyConvertNonAcidToAcidTable
  - TestReplicationWithTableMigrationEx.prohibitManagedTableLocationChangeOnReplSource
clusters:
  source:
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: {}
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT) STORED AS ORC;
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      CREATE EXTERNAL TABLE x (id INT);
      INSERT INTO b VALUES (1, 1);
  - { sql: ALTER TABLE a SET TBLPROPERTIES ('EXTERNAL'='TRUE'), error: replication }
  - { sql: ALTER TABLE x SET TBLPROPERTIES ('EXTERNAL'='FALSE'), error: replication }
  - { sql: ALTER TABLE a SET TBLPROPERTIES ('transactional'='true'), error: replication }
  - { sql: "ALTER TABLE b SET TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')", error: replication }
  - { sql: ALTER TABLE a SET LOCATION '/else/a', error: replication }
  - { sql: ALTER TABLE b SET LOCATION '/else/b', error: replication }
  - { sql: ALTER TABLE b PARTITION (p=1) SET LOCATION '/else/p', error: replication }
