name: "Bootstrap: the first copy"
about: >-
  Replication keeps a copy of a database on a second cluster, in case the first is lost. Make the
  first copy with REPL DUMP and REPL LOAD, and find out what a dump really holds.
covers: [A5, A7]
steps:
  - note: There are two clusters. The source has a database with one table. The replica has nothing yet.
    sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT, item STRING);
      INSERT INTO sales.orders VALUES (1, 'tea'), (2, 'jam');
  - note: >-
      The first, full copy is called a bootstrap. It starts with REPL DUMP on the source. Our first
      try is refused.
    sql: REPL DUMP sales
    error: 20020
  - note: >-
      A database must be marked as a source first, with the property repl.source.for. Any name will do
      for its value. Hive then keeps its deleted files for a while, as a replica may still need them.
    sql: ALTER DATABASE sales SET DBPROPERTIES ('repl.source.for' = 'dr')
  - note: >-
      Now the dump works. It returns the folder that it wrote, and a number that marks this moment in
      the source's history.
    sql: REPL DUMP sales
    save: dump
  - ask: This file is the dump's data for the table. Will you find tea and jam in it?
    cat: ${dump.dump_dir}/sales/orders/data/_files
    count: 1
  - note: >-
      No. That line is the address of a file on the source, and its checksum. A dump holds definitions
      and lists of files. The rows stay where they are.
  - note: The second half is REPL LOAD, on the replica. Just before it, the network between the clusters fails.
    disconnect: [source, replica]
  - ask: The dump is complete. Can the replica load it?
    sql: REPL LOAD sales FROM '${dump.dump_dir}'
    on: replica
    error: No route to host
  - note: >-
      No. The replica pulls both the dump and the files from the source. A dump is not a backup. We
      mend the network and load again.
    reconnect: [source, replica]
  - sql: REPL LOAD sales FROM '${dump.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, tea], [2, jam]]
  - note: REPL STATUS tells how far the replica has come. It is the number that the dump returned.
    sql: REPL STATUS sales
    on: replica
    rows: ["${dump.last_repl_id}"]
  - note: The source takes a new order.
    sql: INSERT INTO sales.orders VALUES (3, 'ham')
  - ask: Does the replica have the ham?
    sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, tea], [2, jam]]
  - note: >-
      No. Remember: nothing moves by itself. The source dumps, the replica loads, and the copy stays
      as it is until someone does both again.
