import { defineConfig } from "vitest/config";

// These tests need more than Node: a browser, or a real client. They are heavy, so they run one file at a time.
export default defineConfig({
  test: {
    include: ["test/e2e/**/*.test.ts"],
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
