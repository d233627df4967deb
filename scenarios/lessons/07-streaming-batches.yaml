name: Streaming in batches loses rows
about: >-
  A streaming client writes rows as they arrive, in many small transactions. One setting makes that
  cheaper, and makes the replica lose committed rows without any error.
covers: [A3, A6]
steps:
  - note: We start with an empty table of clicks, and bootstrap it with a policy, a job that dumps and loads.
    sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for' = 'dr');
      CREATE TABLE web.clicks (id INT, page STRING);
  - { policy: dr, database: web }
  - replicate: dr
  - note: >-
      A client connects with a batch size of 3, so it opens three transactions at once. It writes a
      click in the first, and commits.
    stream: feed
    table: web.clicks
    batch-size: 3
    write: [[1, home]]
    end: commit
  - note: It commits another click in the second.
    stream: feed
    write: [[2, cart]]
    end: commit
  - note: A batch saves files. All its transactions share one delta, here for write ids 1 to 3.
    ls: /warehouse/tablespace/managed/hive/web.db/clicks
    rows: [delta_0000001_0000003]
  - note: The client shuts down cleanly. That aborts the third transaction, which it never used.
    stream: feed
    end: close
  - note: The source has both clicks.
    sql: SELECT * FROM web.clicks
    rows: [[1, home], [2, cart]]
  - ask: The policy runs, and replays both commits. How many clicks reach the replica?
    replicate: dr
    breaks: [point-in-time, converges]
  - note: None, although Hive reports success. Only hivesim's invariants notice.
    sql: SELECT * FROM web.clicks
    on: replica
    rows: []
  - note: >-
      A commit event tells the replica which files to copy. In a batch, only the last
      transaction's commit lists the shared file, and that one never committed.
  - note: No later event will bring those rows. The repair is a new bootstrap, which copies what is on disk.
    sql: DROP DATABASE web CASCADE
    on: replica
  - replicate: dr
  - note: >-
      The client connects again, with a batch size of 1. Now each transaction has its own delta, and its
      commit lists it.
    stream: feed
    table: web.clicks
    batch-size: 1
    write: [[3, pay]]
    end: commit
  - { stream: feed, end: close }
  - replicate: dr
  - ask: The client shut down just as before. Did the third click arrive?
    sql: SELECT * FROM web.clicks
    on: replica
    rows: [[1, home], [2, cart], [3, pay]]
  - note: "Yes. Remember: stream into a replicated table with a batch size of 1. Hive does not check this for you."
