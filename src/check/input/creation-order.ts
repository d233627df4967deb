// People collect definitions in alphabetical order, in which a view may come before its table.
import { groupBy } from "../../collections/group-by.js";
import { qualifiedName } from "../../emulator/metastore/objects/objects.js";
import type { Definition } from "./definitions.js";
import { tablesIn } from "./mentioned-names.js";

const FOREIGN_KEY = /^alter\s[^(]*\sforeign\s+key\b/i;
const ADDED_KEY = /^alter\s[^(]*\s(?:primary\s+key|unique)\s*\(/i;

/**
 * Puts each statement after the creation of what it names, and a foreign key after the keys that it may refer to.
 * With `wanted`, it leaves out the tables and views that those names do not need.
 */
export function inCreationOrder(definitions: readonly Definition[], wanted?: ReadonlySet<string>): Definition[] {
  const bySubject = groupBy(definitions, ({ subject }) => subject && qualifiedName(subject));
  const seen = new Set<Definition>();
  const ordered: Definition[] = [];
  const add = (definition: Definition): void => {
    if (seen.has(definition)) return;
    seen.add(definition);
    const { text, database, subject } = definition;
    for (const name of [...(subject ? [qualifiedName(subject)] : []), ...tablesIn(text, database)]) {
      const about = bySubject.get(name) ?? [];
      const creation = about.findIndex(({ creates }) => creates);
      // A DROP before the CREATE must stay before it.
      if (!about.includes(definition)) about.slice(0, wanted ? undefined : creation + 1).forEach(add);
      else if (/^alter/i.test(text))
        about
          .slice(0, creation + 1)
          .filter((each) => !/^alter/i.test(each.text))
          .forEach(add);
      if (FOREIGN_KEY.test(text)) about.filter((each) => ADDED_KEY.test(each.text)).forEach(add);
    }
    ordered.push(definition);
  };
  definitions.filter(({ creates }) => creates === "database").forEach(add);
  for (const definition of definitions) {
    const { subject } = definition;
    if (!wanted || (subject ? wanted.has(qualifiedName(subject)) : /^(set|create)\s/i.test(definition.text)))
      add(definition);
  }
  return ordered;
}
