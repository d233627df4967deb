// The JSON Schema that editors use, made from the validator. `npm run schema` writes it to schema/.
import * as z from "zod";
import type { DataMap } from "../format/data.js";
import { ACTIONS } from "../steps/actions.js";
import { stepList } from "../steps/script.js";
import { scenarioSchema } from "./scenario-schema.js";

const VARIABLE = { $ref: "#/definitions/variable" };

export function buildJsonSchema(): DataMap {
  const definitions: DataMap = { variable: { type: "string", pattern: "\\$\\{" } };
  const convert = (schema: z.core.$ZodType): DataMap => {
    const options = { target: "draft-7", io: "input", unrepresentable: "any" } as const;
    const converted = z.toJSONSchema(schema, {
      ...options,
      override: ({ zodSchema, jsonSchema }) => {
        const { def } = zodSchema._zod;
        if (zodSchema === (stepList.element as unknown)) jsonSchema.$ref = "#/definitions/step";
        if (def.type === "map") {
          const [propertyNames, additionalProperties] = [convert(def.keyType), convert(def.valueType)];
          Object.assign(jsonSchema, { type: "object", propertyNames, additionalProperties });
        }
      },
    });
    const { $schema: _dialect, definitions: found, ...rest } = converted;
    Object.assign(definitions, found);
    return rest;
  };
  const root = convert(scenarioSchema);
  for (const action of ACTIONS) definitions[`${action.name}-step`] = convert(action.schema);
  definitions.step = { anyOf: ACTIONS.map((action) => ({ $ref: `#/definitions/${action.name}-step` })) };
  const { variable, ...others } = definitions;
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "A hivesim scenario",
    ...(allowVariables(root) as DataMap),
    definitions: { variable, ...(allowVariables(others) as DataMap) },
  };
}

/** Any single value may be written as `${...}`. */
function allowVariables(node: unknown): unknown {
  if (Array.isArray(node)) return node.map(allowVariables);
  if (typeof node !== "object" || node === null) return node;
  const { description, ...schema } = node as DataMap;
  if (Array.isArray(schema.enum) || typeof schema.pattern === "string" || schema.type === "integer") {
    return { description, anyOf: [schema, VARIABLE] };
  }
  const entries = Object.entries(node).map(([key, value]) => {
    if (key === "propertyNames") return [key, value];
    const isFlag = key !== "anyOf" && (value as DataMap | null)?.type === "boolean";
    return [key, isFlag ? { anyOf: [value, VARIABLE] } : allowVariables(value)];
  });
  return Object.fromEntries(entries);
}
