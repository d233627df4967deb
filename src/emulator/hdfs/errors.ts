import { HiveException } from "../values/errors.js";

export class IOException extends HiveException {
  override readonly name: string = "IOException";
}

export class FileNotFoundException extends IOException {
  override readonly name = "FileNotFoundException";

  constructor(readonly uri: string) {
    super(`File does not exist: ${uri}`);
  }
}

/** No cluster in the run has the file system that a URI names. */
export class UnknownHostException extends IOException {
  override readonly name = "UnknownHostException";
}
