// Valid HiveQL that the tree cannot express: the phrase that opens it, and the feature's name.

function features(phrasesByFeature: Readonly<Record<string, string>>): Readonly<Record<string, string>> {
  const entries = Object.entries(phrasesByFeature);
  return Object.fromEntries(entries.flatMap(([feature, list]) => list.split(", ").map((phrase) => [phrase, feature])));
}

function named(prefix: string, phrases: string): Readonly<Record<string, string>> {
  return Object.fromEntries(phrases.split(", ").map((phrase) => [phrase, prefix + phrase]));
}

export const STATEMENT_FEATURES = {
  ...features({
    "GRANT and REVOKE": "GRANT, REVOKE, SHOW GRANT",
    roles: "CREATE ROLE, DROP ROLE, SET ROLE, SHOW ROLE, SHOW ROLES, SHOW CURRENT ROLES, SHOW PRINCIPALS",
    indexes: "CREATE INDEX, ALTER INDEX, DROP INDEX, SHOW INDEX, SHOW INDEXES, SHOW FORMATTED",
    "resource plans":
      "CREATE RESOURCE, ALTER RESOURCE, DROP RESOURCE, SHOW RESOURCE, REPLACE RESOURCE, REPLACE ACTIVE, " +
      "ENABLE WORKLOAD, DISABLE WORKLOAD, CREATE TRIGGER, ALTER TRIGGER, DROP TRIGGER, CREATE POOL, ALTER POOL, " +
      "DROP POOL, CREATE USER, ALTER USER, DROP USER, CREATE GROUP, ALTER GROUP, DROP GROUP, CREATE APPLICATION, " +
      "ALTER APPLICATION, DROP APPLICATION",
    "DESCRIBE FUNCTION": "DESCRIBE FUNCTION, DESC FUNCTION",
  }),
  ...named("", "KILL QUERY, SET AUTOCOMMIT, SHOW CONF, SHOW EXTENDED TABLES"),
};

export const ALTER_TABLE_FEATURES = named("ALTER TABLE ... ", "ARCHIVE, UNARCHIVE, SET SKEWED LOCATION");

export const EXPLAIN_FEATURES = named(
  "EXPLAIN ",
  "FORMATTED, DEPENDENCY, CBO, LOGICAL, AUTHORIZATION, REOPTIMIZATION, LOCKS, VECTORIZATION, REWRITE",
);

export const FOR_REPLICATION = features({ "FOR REPLICATION clauses": "FOR REPLICATION, FOR METADATA REPLICATION" });
