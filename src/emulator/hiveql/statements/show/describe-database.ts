import type { Compiler } from "../../compiler.js";
import { resolveDatabase } from "../ddl/valid-names.js";
import { escapeJava, mapText } from "./java-text.js";
import { listing, showing } from "./listing.js";

export const compileDescribeDatabase: Compiler<"describe-database"> = (context, { name, extended }) => {
  const { description = "", locationUri, ownerName, ownerType, parameters } = resolveDatabase(context, name);
  const shown = extended && Object.keys(parameters).length > 0 ? mapText(parameters) : "";
  return showing(
    listing(
      ["db_name", "comment", "location", "owner_name", "owner_type", "parameters"],
      [[name, escapeJava(description), locationUri, ownerName, ownerType, shown]],
    ),
  );
};
