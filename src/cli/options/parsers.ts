// Each parser turns the argument of an option into its value, or tells what it expected.

import { InvalidArgumentError } from "commander";
import { parseDuration } from "../../sim/duration.js";
import type { Shard } from "../../sweep/shard.js";

export function integer(least: number, most: number): (argument: string) => number {
  return (argument) => {
    if (/^\d+$/.test(argument) && Number(argument) >= least && Number(argument) <= most) return Number(argument);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

export const positiveInteger = integer(1, 999_999_999);

export function shard(argument: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(argument)?.slice(1).map(Number) ?? [];
  if (count === 0 || index > count) throw new InvalidArgumentError("Expected I/N, with I from 1 to N, such as 2/8.");
  // A Kubernetes Indexed Job counts from 0.
  return { index: index || count, count };
}

export function duration(argument: string): number {
  const durationMs = parseDuration(argument);
  if (!durationMs) throw new InvalidArgumentError("Expected a duration such as 60s or 1h30m.");
  return durationMs;
}

/** Checks nothing, as commander would echo a refused URL, which may hold a password. */
export function collect(argument: string, earlier: readonly string[] = []): string[] {
  return [...earlier, argument];
}

export function collectVariable(
  argument: string,
  earlier: ReadonlyMap<string, string> | undefined,
): Map<string, string> {
  const [, name, value] = /^([A-Za-z_][\w-]*)=(.*)$/s.exec(argument) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError("Write it as NAME=VALUE.");
  return new Map(earlier).set(name, value);
}

export function outageMs(argument: string): number {
  const durationMs = parseDuration(argument) ?? 0;
  if (durationMs < 60_000 || durationMs > 365 * 86_400_000)
    throw new InvalidArgumentError("Expected a time from 1m to 365d, such as 64h or 3d.");
  return durationMs;
}

export function portNumber(argument: string): number {
  if (!/^\d{1,5}$/.test(argument) || Number(argument) > 65535) throw new InvalidArgumentError("Expected 0 to 65535.");
  return Number(argument);
}

/** Node takes an empty host for every interface. */
export function hostName(argument: string): string {
  if (!/^[\w.:-]+$/.test(argument)) throw new InvalidArgumentError("Expected an IP address or a host name.");
  return argument;
}

export function collectHost(argument: string, earlier: readonly string[] = []): string[] {
  return [...earlier, hostName(argument)];
}
