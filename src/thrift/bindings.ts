// The code that Thrift's compiler generated for TCLIService, HiveServer2's API. It is all that is used of hive-driver.
import hiveDriver from "hive-driver";

export const { Client, Processor } = hiveDriver.thrift.TCLIService;

/** TCLIService's enums, by name. */
export const ENUMS: Record<
  "TTypeId" | "TOperationState" | "TOperationType" | "TGetInfoType" | "TFetchOrientation" | "TStatusCode",
  Record<string, number>
> = hiveDriver.thrift.TCLIService_types;
