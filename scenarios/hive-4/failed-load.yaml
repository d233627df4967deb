name: On Hive 4 a failed load is retried from the same dump, and no new dump is made meanwhile
about: >-
  Every expectation is an answer of Apache Hive 4.0.1, with change management on and managed tables transactional.
  Each table has one delta when it is bootstrapped. With more, the failure goes unnoticed: see the quirk lost-deltas.
clusters:
  source: { version: hive-4.0 }
  replica: { version: hive-4.0, quirks: { unacknowledged-bootstrap-is-stuck: false } }
vars:
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  orders: /warehouse/tablespace/managed/hive/shop.db/orders
  keys: SELECT PARAM_KEY FROM DATABASE_PARAMS p JOIN DBS d ON d.DB_ID = p.DB_ID WHERE NAME = 'shop'
  open: SELECT count(*) FROM REPL_TXN_MAP WHERE RTM_REPL_POLICY = 'shop.*'
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.items (id INT);
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.items VALUES (1);
      INSERT INTO shop.orders VALUES (1);
  - sql: REPL DUMP shop WITH (${root})
    save: boot
  - note: A bootstrap load misses a file.
    sql: dfs -mv ${orders} /away
  - sql: REPL LOAD shop INTO shop WITH (${root})
    on: replica
    error: 20016
  - note: The answer is the text NULL, not an SQL NULL.
    sql: REPL STATUS shop
    on: replica
    rows: ["NULL"]
  - { sql: SHOW TABLES IN shop, on: replica, rows: [items, orders] }
  - { sql: SELECT * FROM shop.orders, on: replica, rows: [] }
  - metastore: ${keys}
    on: replica
    rows: [hive.repl.ckpt.key, hive.repl.first.inc.pending, repl.target.for]
  - note: There is no _non_recoverable, and no _finished_load.
    ls: ${boot.dump_dir}
    rows: [hive]
  - ls: ${boot.dump_dir}/hive
    rows: [_dumpmetadata, _finished_dump, data, metadata]
  - sql: REPL DUMP shop WITH (${root})
    rows: []
  - sql: dfs -mv /away ${orders}
  - sql: REPL LOAD shop INTO shop WITH (${root})
    on: replica
  - { sql: REPL STATUS shop, on: replica, rows: ["${boot.last_repl_id}"] }
  - { sql: SELECT * FROM shop.orders, on: replica, rows: [1] }
  - ls: ${boot.dump_dir}/hive
    rows: [_dumpmetadata, _finished_dump, _finished_load, _load_metadata, data, metadata]

  - note: An incremental load misses a file. What came before it stays, and its transaction stays open.
    sql: |
      INSERT INTO shop.items VALUES (2);
      INSERT INTO shop.orders VALUES (2);
  - sql: REPL DUMP shop WITH (${root})
    save: one
  - sql: dfs -mv ${orders} /away
  - sql: REPL LOAD shop INTO shop WITH (${root})
    on: replica
    error: 20016
  - { sql: SELECT * FROM shop.items, on: replica, rows: [1, 2] }
  - { sql: SELECT * FROM shop.orders, on: replica, rows: [1] }
  - { metastore: "${open}", on: replica, rows: [1] }
  - { metastore: "${keys}", on: replica, contains: [hive.repl.first.inc.pending] }
  - ls: ${one.dump_dir}/hive
    rows: [_dumpmetadata, _events_dump, _finished_dump, events_batch_1]
  - sql: dfs -mv /away ${orders}
  - sql: REPL LOAD shop INTO shop WITH (${root})
    on: replica
  - { sql: SELECT * FROM shop.orders, on: replica, rows: [1, 2] }
  - { metastore: "${open}", on: replica, rows: [0] }
  - { metastore: "${keys}", on: replica, lacks: [hive.repl.first.inc.pending] }

  - note: The replica dies with the files in place, just before the replayed commit.
    sql: INSERT INTO shop.orders VALUES (3)
  - sql: REPL DUMP shop WITH (${root})
    save: two
  - sql: REPL LOAD shop INTO shop WITH (${root})
    on: replica
    as: load
    hold: load.commit-txn
  - stop: replica
  - start: replica
  - { sql: SELECT * FROM shop.orders, on: replica, rows: [1, 2] }
  - { metastore: "${open}", on: replica, rows: [1] }
  - ls: ${two.dump_dir}/hive
    lacks: [_finished_load]
  - sql: REPL LOAD shop INTO shop WITH (${root})
    on: replica
  - { sql: SELECT * FROM shop.orders, on: replica, rows: [1, 2, 3] }
  - { sql: REPL STATUS shop, on: replica, rows: ["${two.last_repl_id}"] }

  - note: Without its dumps the source bootstraps again. A finished replica refuses that. c2hvcA== is "shop".
    sql: dfs -rm -r -skipTrash /apps/hive/repl/c2hvcA==
  - sql: REPL DUMP shop WITH (${root})
    save: again
  - sql: REPL LOAD shop INTO shop WITH (${root})
    on: replica
    error: "Bootstrap REPL LOAD is not allowed on Database: shop as it was already done"
  - ls: ${again.dump_dir}
    rows: [hive]

  - note: A half-loaded replica refuses it for good. aGFsZg== is "half".
    sql: |
      CREATE DATABASE half WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE half.orders (id INT);
      INSERT INTO half.orders VALUES (1);
      REPL DUMP half WITH (${root});
      dfs -mv /warehouse/tablespace/managed/hive/half.db/orders /away;
  - sql: REPL LOAD half INTO half WITH (${root})
    on: replica
    error: 20016
  - sql: |
      dfs -mv /away /warehouse/tablespace/managed/hive/half.db/orders;
      dfs -rm -r -skipTrash /apps/hive/repl/aGFsZg==;
  - sql: REPL DUMP half WITH (${root})
    save: other
  - sql: REPL LOAD half INTO half WITH (${root})
    on: replica
    error: 40007
  - ls: ${other.dump_dir}
    rows: [_non_recoverable, hive]
  - sql: REPL DUMP half WITH (${root})
    error: 40011
  - { sql: DROP DATABASE half CASCADE, on: replica }
  - sql: dfs -rm -skipTrash ${other.dump_dir}/_non_recoverable
  - sql: REPL LOAD half INTO half WITH (${root})
    on: replica
  - { sql: SELECT * FROM half.orders, on: replica, rows: [1] }
