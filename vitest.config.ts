import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { hivesim: new URL("src/index.ts", import.meta.url).pathname } },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/e2e/**"],
    // The engine keeps no state between runs, and loading it again for every file would take most of the time.
    isolate: false,
    // The default leaves one core idle, which is half of a CI machine.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 60_000,
    coverage: { include: ["src/**"] },
  },
});
