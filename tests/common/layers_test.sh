#!/usr/bin/env bash
# layers_test.sh SOURCE LAYER...: no layer of common includes a later one, an app or the driver, and
# the driver includes only the first two.
set -euo pipefail
cd "$1"

# Prints the includes of our own headers in a folder that are not from the allowed folders.
stray_includes() {
  grep -rE '#include "(common|apps|driver|examples|tests)/' "$1" | grep -vE "#include \"($2)/" || true
}

allowed=common/$2
strays=$(stray_includes driver "driver|common/$2|common/$3")
for layer in "${@:2}"; do
  allowed+="|common/$layer"
  strays+=$(stray_includes "common/$layer" "$allowed")
done
echo "$strays"
[[ -z $strays ]]
