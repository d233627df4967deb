# A sweep as a GitHub Actions matrix. Copy it to .github/workflows/ of a repository that has its scenarios in
# scenarios/, and hivesim in its package.json and package-lock.json.
name: Sweep
on: [workflow_dispatch]
permissions:
  contents: read
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      # A shard that finds something must not cancel the others.
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm ci
      - run: |
          mkdir out
          node_modules/.bin/hivesim sweep scenarios --shard "$SHARD/$SHARDS" \
            --out out/failures --reporter json >"out/$SHARD.json"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: out
  verdict:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm ci
      - uses: actions/download-artifact@v4
        with: { pattern: shard-*, path: shards }
      - run: node_modules/.bin/hivesim merge shards
