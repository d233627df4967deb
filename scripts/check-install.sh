#!/usr/bin/env bash
# Installs the last commit as a user would, from a tarball and from a git URL, each into an empty
# folder outside the checkout, and there runs scenarios, and a typed test against the library.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git clone --quiet "$root" "$work/clone"
ln -s "$root/node_modules" "$work/clone/node_modules"
(cd "$work/clone" && npm pack --silent --pack-destination "$work" >/dev/null)

check() {
  mkdir "$work/$1"
  cd "$work/$1"
  echo '{ "private": true, "type": "module" }' >package.json
  npm install --silent --no-audit --no-fund "$2"
  cat >own.yaml <<'YAML'
steps:
  - sql: CREATE TABLE t (id INT); INSERT INTO t VALUES (1), (2); SELECT sum(id) FROM t
    rows: [3]
YAML
  node_modules/.bin/hivesim run own.yaml node_modules/hivesim/scenarios/lessons >run.log || { cat run.log; exit 1; }
  node_modules/.bin/hivesim run own.yaml --html timeline.html >/dev/null
  node_modules/.bin/hivesim ui --out site >/dev/null
  test -s timeline.html -a -s site/sqlite.wasm
  test -f node_modules/hivesim/schema/scenario.schema.json
  grep -q '^hive-driver ' node_modules/hivesim/dist/THIRD-PARTY-LICENSES.txt
  # hive-driver would bring a Thrift of its own, whose `skip` recurses without a bound.
  test ! -e node_modules/hive-driver
  grep -rq 'Maximum skip depth exceeded' node_modules/hivesim/dist
  cp "$root/test/library/recipe.test.ts" .
  cp -r node_modules/hivesim/scenarios .
  ln -s "$root/node_modules/vitest" node_modules/vitest
  "$root/node_modules/.bin/tsc" --noEmit --strict --skipLibCheck --module nodenext recipe.test.ts
  "$root/node_modules/.bin/vitest" run >vitest.log 2>&1 || { cat vitest.log; exit 1; }
  echo "Installed from a $1: $(grep -E '^[0-9]+ passed' run.log)"
}

check tarball "$work"/hivesim-*.tgz
check git-url "git+file://$work/clone"
