#!/usr/bin/env bash
# install_test.sh CMAKE BUILD RANKS APP...: installs a build, moves the prefix, and uses it.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$1" --install "$2" --prefix "$work/first"
mv "$work/first" "$work/moved prefix"
"$(dirname "$0")/check_prefix.sh" "$work/moved prefix" "${@:3}"
