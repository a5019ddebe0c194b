// The part of JSON Schema that the engine writes.
import type { Json } from "./json.ts";
import { containing, type Range } from "./range.ts";

export interface Schema {
  description?: string;
  type?: string;
  const?: Json;
  enum?: string[];
  default?: Json;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  maxLength?: number;
  pattern?: string;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  required?: string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

export const isNumber = (schema?: Schema) =>
  schema?.type === "number" || schema?.type === "integer";

export const isVector = (schema: Schema) =>
  isNumber(schema.items) && schema.minItems === schema.maxItems;

/** The keys of one `type` of a union. */
export const variantOf = (schema: Schema, type: Json | undefined) =>
  schema.oneOf?.find((variant) => variant.properties?.type?.enum?.[0] === type);

/** A description is Markdown, and ends with its unit in brackets. */
export function wordsOf({ description = "" }: Schema): { help: string; unit: string } {
  const [ending = "", unit = ""] = / \[([^\]]+)\]$/.exec(description) ?? [];
  const help = description
    .slice(0, description.length - ending.length)
    .replace(/ See the \[.*$/, "")
    .replace(/\[([^\]]+)\]\([^)]+\)/g, "$1")
    .replaceAll("`", "");
  return { help, unit };
}

export function labelOf(key: string): string {
  const words = key
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replaceAll("-", " ")
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function rangeOf(
  schema: Schema,
  unit: string,
  usual: Json | undefined,
  values: number[],
): Range {
  const max = schema.maximum ?? Number.MAX_SAFE_INTEGER;
  const above = schema.exclusiveMinimum === undefined ? -max : schema.exclusiveMinimum + 0.01;
  const min = schema.minimum ?? above;
  const sizes = [usual].flat().map((value) => (typeof value === "number" ? Math.abs(value) : 0));
  const size = Math.max(0, ...sizes) || (unit === "m" ? 0.1 : 1);
  const wide = unit !== "degrees" && max - min > 12 * size;
  return containing(
    { min, max, whole: schema.type === "integer", knee: wide ? size / 2 : undefined },
    values,
  );
}

/** The least that is valid, for a new item or a new group. */
export function freshOf(schema: Schema): Json {
  if (schema.default !== undefined) return schema.default;
  const { anyOf, properties, required = [], items, minItems = 0 } = schema;
  if (anyOf?.[0]) return freshOf(anyOf[0]);
  if (schema.enum) return schema.enum[0] ?? "";
  if (properties)
    return Object.fromEntries(required.map((key) => [key, freshOf(properties[key] ?? {})]));
  if (items) return Array.from({ length: minItems }, () => freshOf(items));
  if (!isNumber(schema)) return "";
  return (schema.minimum ?? 0) > 0 ? (schema.minimum ?? 0) : Number("exclusiveMinimum" in schema);
}
