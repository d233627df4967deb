import type { Compiler } from "../../compiler.js";
import { resolveDatabase } from "../resolve.js";
import { escapeJava, mapText } from "./java-text.js";
import { listing, showing } from "./listing.js";

export const compileDescribeDatabase: Compiler<"describe-database"> = (context, { name, extended }) => {
  const { description = "", locationUri, ownerName, ownerType, ...database } = resolveDatabase(context, name);
  const parameters = extended && Object.keys(database.parameters).length > 0 ? mapText(database.parameters) : "";
  const start = { db_name: name, comment: escapeJava(description), location: locationUri };
  const owner = { owner_name: ownerName, owner_type: ownerType };
  const cells = context.server.capabilities.managedLocations
    ? {
        ...start,
        managedlocation: database.managedLocationUri ?? "",
        ...owner,
        connector_name: "",
        remote_dbname: "",
        ...(extended && { parameters }),
      }
    : { ...start, ...owner, parameters };
  return showing(listing(Object.keys(cells), [Object.values(cells)]));
};
