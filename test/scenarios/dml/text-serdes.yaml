name: OpenCSVSerde and RegexSerDe read text files
steps:
  - put: /csv/a.csv
    text: |
      1,"Smith, Jo","say ""hi"""
      2,,"a \"b\" c"
      3,"never closed
  - put: /log/a.log
    text: |
      GET /a 200
      get /b 2.5
      broken
  - sql: |
      CREATE EXTERNAL TABLE people (id INT, name STRING, note STRING)
      ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' LOCATION '/csv';
      INSERT INTO people VALUES (4, NULL, 'a"b');
      CREATE EXTERNAL TABLE hits (path STRING, status INT) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
      WITH SERDEPROPERTIES ('input.regex'='(?i)GET (\\S+) (.+?)') LOCATION '/log'
  - { cat: /csv/000000_0, rows: ['"4",,"a""b"'] }
  - sql: SELECT * FROM people
    rows: [[1, "Smith, Jo", 'say "hi"'], [2, "", 'a "b" c'], [3, null, null], [4, "", 'a"b']]
  - { sql: SELECT * FROM hits, rows: [[/a, 200], [/b, null], [null, null]] }
  - { sql: "INSERT INTO hits VALUES ('/c', 404)", error: doesn't support the serialize() method }
  - sql: ALTER TABLE hits ADD COLUMNS (bytes INT)
  - { sql: SELECT * FROM hits, error: Number of matching groups }
