// Java's time zones. The rules come from a pinned copy of the IANA database, never from the host.
import moment from "moment-timezone";
import { offsetMinutes } from "./date-pattern.js";

/** The offsets of one zone, in seconds east of UTC. */
export interface TimeZone {
  offsetAtInstant(utcMs: number): number;
  /** A local time that is skipped or repeated has the offset from before the change. */
  offsetAtLocalTime(localMs: number): number;
}

/** The three-letter ids that Java adds to the database's names. */
const SHORT_IDS = new Map(
  `ACT=Australia/Darwin AET=Australia/Sydney AGT=America/Argentina/Buenos_Aires ART=Africa/Cairo AST=America/Anchorage
  BET=America/Sao_Paulo BST=Asia/Dhaka CAT=Africa/Harare CNT=America/St_Johns CST=America/Chicago CTT=Asia/Shanghai
  EAT=Africa/Addis_Ababa ECT=Europe/Paris EST=Etc/GMT+5 HST=Etc/GMT+10 IET=America/Indiana/Indianapolis
  IST=Asia/Kolkata JST=Asia/Tokyo MIT=Pacific/Apia MST=Etc/GMT+7 NET=Asia/Yerevan NST=Pacific/Auckland
  PLT=Asia/Karachi PNT=America/Phoenix PRT=America/Puerto_Rico PST=America/Los_Angeles SST=Pacific/Guadalcanal
  VST=Asia/Ho_Chi_Minh`
    .split(/\s+/)
    .map((pair) => pair.split("=") as [string, string]),
);

const CUSTOM_ID = /^GMT[+-](?:[01]?\d|2[0-3])(?::?[0-5]\d)?$/;

/** As in Java, a name is case-sensitive, an offset needs `GMT` before it, and an unknown zone is GMT. */
export function timeZoneOf(id: string): TimeZone {
  const name = SHORT_IDS.get(id) ?? id;
  const zone = moment.tz.zone(name);
  if (zone?.name !== name) {
    const offset = CUSTOM_ID.test(id) ? offsetMinutes(id) * 60 : 0;
    return { offsetAtInstant: () => offset, offsetAtLocalTime: () => offset };
  }
  // The library counts minutes west of UTC.
  return {
    offsetAtInstant: (utcMs) => -Math.round(zone.utcOffset(utcMs) * 60),
    offsetAtLocalTime: (localMs) => -Math.round(zone.parse(localMs) * 60),
  };
}
