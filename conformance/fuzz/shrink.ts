// Shrinks a run that differs. Each try runs on real Hive and takes many seconds, so the likeliest cuts come first.
import type { Move } from "./moves.js";

const namesOf = (move: Move): unknown[] =>
  Object.entries(move).flatMap(([key, value]) => (["table", "from", "to", "also"].includes(key) ? [value] : []));

/** The last move shows the difference. `stillDiffers` is asked at most `budget` times. */
export async function shrinkMoves(
  moves: readonly Move[],
  budget: number,
  stillDiffers: (candidate: readonly Move[]) => Promise<boolean>,
): Promise<readonly Move[]> {
  let smallest = moves;
  let tries = 0;
  const tryWithout = async (isCut: (move: Move, index: number) => boolean): Promise<void> => {
    const candidate = smallest.filter((move, index) => index === smallest.length - 1 || !isCut(move, index));
    if (candidate.length < smallest.length && tries++ < budget && (await stillDiffers(candidate))) smallest = candidate;
  };
  const isEssential = ({ type }: Move): boolean => type.startsWith("create") || type === "rename-table";
  await tryWithout((move) => !isEssential(move));
  await tryWithout(({ type }) => type === "cycle");
  for (const name of new Set(moves.flatMap(namesOf))) {
    if (!namesOf(moves.at(-1) as Move).includes(name)) await tryWithout((move) => namesOf(move).includes(name));
  }
  for (let size = Math.ceil(smallest.length / 4); size >= 1; size = Math.floor(size / 2)) {
    for (let end = smallest.length - 1; end > 0; end -= size) {
      await tryWithout((_, index) => index < end && index >= end - size);
    }
  }
  return smallest;
}
