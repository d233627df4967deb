/** Why a file cannot be used, in words for its owner. */
export class FileError extends Error {
  override readonly name = "FileError";
}

const REASONS = new Map([
  ["ENOENT", "There is no such file or folder."],
  ["ENOTDIR", "There is no such file or folder."],
  ["EACCES", "Permission is denied."],
  ["EISDIR", "It is a folder."],
]);

/** Turns an error of Node's file system into a FileError. Any other error is a bug, and is thrown on. */
export function toFileError(error: unknown): FileError {
  if (error instanceof FileError) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === undefined) throw error;
  return new FileError(REASONS.get(code) ?? message);
}

export function withFileErrors<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw toFileError(error);
  }
}
