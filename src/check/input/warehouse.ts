// All that the user gave, read.
import type { Profile } from "../../emulator/versions/profile.js";
import { type InputStatement, readBeelineScript, type Variables } from "./beeline-script.js";
import { createsTableOrView, type Definition, definitionsOf } from "./definitions.js";
import { InputError, type InputFile } from "./input-file.js";
import { NameNodes } from "./name-nodes.js";
import { Owners } from "./owners.js";
import { NO_SITE, readSite, type Site } from "./site.js";

export interface InputFiles {
  /** SHOW CREATE TABLE output, or scripts. */
  readonly ddl: readonly InputFile[];
  readonly site?: InputFile;
  /** Output of `hdfs dfs -ls`. */
  readonly listings?: readonly InputFile[];
  /** A Beeline script to run on both sides of the upgrade. */
  readonly script?: InputFile;
  readonly variables?: Variables;
}

export interface Warehouse {
  readonly definitions: readonly Definition[];
  readonly site: Site;
  readonly owners: Owners;
  readonly nameNodes: NameNodes;
  readonly script?: readonly InputStatement[];
  readonly notices: readonly string[];
  /** Each place in the DDL where a definition is, or should be, and was not read. */
  readonly unread: readonly string[];
}

/** Throws an InputError. `profiles` are the versions that the warehouse will meet. */
export function readWarehouse(files: InputFiles, profiles: readonly Profile[]): Warehouse {
  const { variables = new Map(), listings = [] } = files;
  const site = files.site ? readSite(files.site, profiles) : NO_SITE;
  const ddl = files.ddl.map((file) => ({ name: file.name, ...readBeelineScript(file, variables) }));
  const script = files.script && readBeelineScript(files.script, variables);
  if (script?.statements.length === 0) throw new InputError(`${files.script?.name}: it holds no statement.`);

  const texts = ddl.flatMap(({ statements }) => statements.map(({ text }) => text));
  const nameNodes = new NameNodes(texts, site.nameNode);
  const relocated = (statements: readonly InputStatement[]): InputStatement[] =>
    statements.map((statement) => ({ ...statement, text: nameNodes.relocate(statement.text) }));
  const definitions = ddl.flatMap(({ statements }) => definitionsOf(relocated(statements)));
  const unread = ddl.flatMap((file) => file.unread);
  if (!definitions.some(createsTableOrView)) {
    if (unread[0]) throw new InputError(unread[0]);
    const where = ddl.length === 1 ? ddl[0]?.name : `any of the ${ddl.length} files`;
    throw new InputError(
      `there is no CREATE TABLE or CREATE VIEW in ${where}. docs/guides/check-a-warehouse.md says how to collect them.`,
    );
  }
  return {
    definitions,
    site,
    owners: new Owners(listings, nameNodes),
    nameNodes,
    script: script && relocated(script.statements),
    notices: [
      ...ddl.flatMap(({ name, statements, notices }) =>
        statements.length > 0 ? notices : [`${name} holds no statement.`, ...notices],
      ),
      ...site.notices,
      ...(script ? [...script.notices, ...script.unread] : []),
    ],
    unread,
  };
}
