name: A strict source says why a table cannot change its kind
covers:
  - TestReplScenariosWithStrictManaged.dynamicallyConvertManagedToExternalTable
  - TestReplScenariosWithStrictManaged.dynamicallyConvertExternalToManagedTable
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT);
      CREATE EXTERNAL TABLE x (id INT) STORED AS ORC;
  - { sql: ALTER TABLE a SET TBLPROPERTIES ('EXTERNAL'='TRUE'), error: cannot be converted to external table }
  - { sql: ALTER TABLE x SET TBLPROPERTIES ('EXTERNAL'='FALSE'), error: is marked as a managed table but is not transactional }
  - { sql: "ALTER TABLE x SET TBLPROPERTIES ('EXTERNAL'='FALSE', 'transactional'='true')", error: cannot be declared transactional because it's an external table }
