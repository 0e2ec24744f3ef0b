#!/usr/bin/env bash
# usage: try_godot.sh GODOT PROJECT SORTIE
# Has that Godot play the installed sample against that server, offline and from the replay. The
# screenshots and logs go beside the project.
set -euo pipefail
godot=$1 project=$2 sortie=$3
results=$(dirname "$project")
scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; wait; rm -rf "$scratch"' EXIT
# Godot's settings and the sample's replays stay out of the user's own.
export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_CACHE_HOME=$results/cache

fail() {
    echo "$1; the logs are in $results" >&2
    exit 1
}

# logged NAME COMMAND...  Godot goes on after a script's error, and may then exit with 0.
logged() {
    local log=$results/$1.log
    timeout 600 "${@:2}" 2>&1 | tee "$log" | sed -u '/^ok: \|^FAILED: \|ERROR\|^ *at: /!d; /SCRIPT ERROR/q1' ||
        fail "Godot failed"
    ! grep -q ERROR "$log" || fail "Godot reported errors"
}

# With no window, Godot crashes as it quits if it has only just found an extension.
mkdir -p "$project/.godot"
echo res://addons/sortie/sortie.gdextension >"$project/.godot/extension_list.cfg"
logged import "$godot" --headless --path "$project" --import

"$sortie" pack new "$scratch/salvage" --template salvage >/dev/null
"$sortie" serve --pack "$scratch/salvage" --param mode=horde --seed 1 --port 0 --http-port 0 \
    --grace 0 --duration 900 >"$results/server.log" 2>&1 &
server=$!
address=
for _ in {1..600}; do
    address=$(grep -om 1 '127\.0\.0\.1:[0-9]*' "$results/server.log" | sed -n 1p) && break
    sleep 0.1
done
[[ $address ]] || fail "the server did not start"

rm -rf "$results/screenshots"
mkdir "$results/screenshots"
logged check xvfb-run -a -s '-screen 0 1024x576x24' "$godot" --path "$project" --audio-driver Dummy \
    --display-driver x11 --resolution 1024x576 --script check/check.gd -- \
    "$address" "$scratch/salvage" "$results/screenshots"
grep -qx 'every check passed' "$results/check.log" || fail "the check did not finish"
"$sortie" replay verify "$(sed -n 's/^replay: //p' "$results/check.log")" >"$results/verify.log" ||
    fail "the offline match does not verify"
echo "The sample plays in Godot $("$godot" --version). Its screenshots are in $results/screenshots."
