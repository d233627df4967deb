/** Each is one way in which a real Hive build departs from Hive as documented. */
export const QUIRKS = {
  "external-data-first": "A load copies external data before it applies events.",
  "external-drops-dumped": "Drops of external tables are dumped even in a run that bootstraps them.",
  "external-bootstrap-unchecked": "An external bootstrap is accepted without the include switch, and with TO or LIMIT.",
  "status-before-bootstrap": "REPL STATUS advances before _bootstrap has loaded.",
  "no-continuity-check": "A load accepts a dump that starts after the replica's last event.",
  "HIVE-27797": "A timeout or write conflict logs no ABORT_TXN, so the transaction stays open on the replica.",
  "HIVE-24909": "An incremental dump includes its own OPEN_TXN, which stays open on the replica until the next load.",
  "HIVE-22890": "A table with _functions in its name breaks the bootstrap load.",
  "HIVE-21471": "A table that turns external loses its rows on the replica, unless the dump includes external tables.",
  "HIVE-19927": "A bootstrap reads its event id too late, so a concurrent commit is lost.",
  "HIVE-20264": "The load fails for ever when the source's write id is not the replica's next.",
  "HIVE-21197": "A table converted on load gets a file twice: from the bootstrap and from the first incremental.",
  "HIVE-21598": "CTAS into an unpartitioned transactional table logs no write, so the table arrives empty.",
  "HIVE-17608": "A replayed non-ACID insert is kept beside its first copy under another name.",
  "HIVE-17183": "A table can be renamed during a bootstrap dump, and is lost.",
  "HIVE-20629": "An empty load does not advance REPL STATUS, so an idle database runs into error 20016.",
  "HIVE-16990": "An event is stamped before its files are copied.",
  "HIVE-16813": "Event directories are loaded in text order, 100 before 99.",
  "HIVE-19340": "Replayed transactions time out on the replica.",
} as const;

export type Quirk = keyof typeof QUIRKS;
