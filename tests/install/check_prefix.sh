#!/usr/bin/env bash
# check_prefix.sh PREFIX RANKS APP...: uses an installed Quartet as its users would, from elsewhere.
# RANKS is 1 for a build without MPI.
set -euxo pipefail
prefix=$1
ranks=$2
apps=("${@:3}")
quick=(--preset small --repeat 1 --warmup 0)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset LD_LIBRARY_PATH

[[ $(ls "$prefix/bin") == "$(printf '%s\n' "${apps[@]}" quartet | sort)" ]]
(cd "$prefix/share/doc/quartet" && ls LICENSE README.md docs/building.md)

for app in "${apps[@]}"; do
  PATH=$prefix/bin:$PATH quartet scale "$app" --threads 1 --out "$app" -- "${quick[@]}"
  grep -q '"status":"passed"' "$app/results.jsonl"
done

ln -s "$prefix/bin/quartet" link
scaling=(--threads 1)
[[ $ranks -eq 1 ]] || scaling=(--ranks "$ranks")
./link scale "${apps[0]}" "${scaling[@]}" --out linked -- "${quick[@]}"
grep -q "\"ranks\":$ranks," linked/results.jsonl
