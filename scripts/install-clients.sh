#!/usr/bin/env bash
# Installs the real Hive clients that test/e2e drives into .clients/, unless they are there already.
# Needs micromamba, Python 3 with pip, and Java 8, 11 or 17.
set -euo pipefail
clients="$(cd "$(dirname "$0")/.." && pwd)/.clients"

for tool in micromamba python3 java; do
  command -v "$tool" >/dev/null || { echo "The tests with real Hive clients need $tool on the PATH." >&2; exit 1; }
done

# Runs the rest of its arguments, unless they have filled the folder before.
install() {
  local folder="$clients/$1"
  shift
  [[ -f "$folder/.installed" && "$(<"$folder/.installed")" == "$*" ]] && return
  rm -rf "$folder"
  "$@"
  echo "$*" >"$folder/.installed"
}

mkdir -p "$clients"
# Spark ships Hive's own Beeline and JDBC driver, with every jar that they need.
install spark micromamba create --yes --quiet --no-deps -p "$clients/spark" -c conda-forge pyspark=3.5.5 &
beeline=$!
install python python3 -m pip install --quiet --disable-pip-version-check --no-warn-conflicts \
  --target "$clients/python" pyhive==0.7.0 thrift==0.20.0 thrift-sasl==0.4.3 pure-sasl==0.6.2 &
pyhive=$!
wait "$beeline"
wait "$pyhive"
