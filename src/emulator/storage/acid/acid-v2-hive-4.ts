// Hive 4's files are Hive 3's. But a compacted base is told by its name, and a TRUNCATE's base has the marker too.
// A minor compaction leaves out a directory that it has no events for.
import { baseName } from "../../hdfs/paths.js";
import { COMPACTED_MARKER, parseAcidDirectory } from "../layout.js";
import type { AcidFormat } from "./acid-format.js";
import { ACID_V2 } from "./acid-v2.js";

export const ACID_V2_HIVE_4: AcidFormat = {
  ...ACID_V2,
  isCompactedBase(hdfs, uri) {
    if (parseAcidDirectory(baseName(uri))?.visibilityTxnId) return true;
    const marker = hdfs.stat(`${uri}/${COMPACTED_MARKER}`);
    return marker !== undefined && !marker.isDirectory && marker.read().includes('"compacted"');
  },
  compactedMarkers: () => [],
  mergedDeltas(events) {
    const both = ACID_V2.mergedDeltas(events);
    return events.length > 0 ? both.filter((merged) => merged.events.length > 0) : both.slice(0, 1);
  },
};
