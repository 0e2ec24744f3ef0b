#!/usr/bin/env bash
# usage: try_image.sh SORTIE [BUILDAH BUILD FLAGS]
# Builds the image with buildah, on a Debian root made here. Then checks that the server in it is
# not root, passes the image's own health check, and serves a load test from SORTIE.
set -euo pipefail
sortie=$1
shift
root=$(dirname "${BASH_SOURCE[0]}")/../..
scratch=$(mktemp -d)
server=
buildah=(buildah --root "$scratch/store" --runroot "$scratch/run" --storage-driver vfs)
export BUILDAH_ISOLATION=chroot
clean_up() {
    [[ -z $server ]] || kill "$server" 2>/dev/null || true
    wait
    rm -rf --one-file-system "$scratch"
}
trap clean_up EXIT

debootstrap --variant=minbase bookworm "$scratch/root" >/dev/null
base=$("${buildah[@]}" from scratch)
"${buildah[@]}" add --quiet "$base" "$scratch/root" /
"${buildah[@]}" commit --quiet --rm "$base" sortie-base
"${buildah[@]}" build --format docker --pull-never --build-arg BASE=localhost/sortie-base \
    --tag sortie "$@" "$root"

container=$("${buildah[@]}" from --pull-never sortie)
inside=("${buildah[@]}" run "$container" --)
read -ra health < <("${buildah[@]}" inspect --type image \
    --format '{{range slice .Docker.Config.Healthcheck.Test 1}}{{.}} {{end}}{{"\n"}}' sortie)

# With only loopback, the image's own addresses and ports are safe to use.
unshare --net bash -c 'ip link set lo up && exec sleep 600' &
server=$!
sleep 1
isolated=(nsenter --net="/proc/$server/ns/net")
if "${isolated[@]}" "${inside[@]}" "${health[@]}" 2>/dev/null; then
    echo "the health check passed with no server" >&2
    exit 1
fi
"${isolated[@]}" "${inside[@]}" sh -c 'id -u > uid && exec sortie serve --duration 25 --record replays' &
serving=$!
for _ in {1..20}; do
    "${isolated[@]}" "${inside[@]}" "${health[@]}" >/dev/null 2>&1 && break
    sleep 0.5
done
"${isolated[@]}" "${inside[@]}" "${health[@]}"
"${isolated[@]}" "$sortie" loadtest --connect 127.0.0.1:7777 --bots 4 --duration 10 \
    --threshold 'bots_dropped<1' --threshold 'projectiles_confirmed>0'
wait "$serving"
"${inside[@]}" sortie replay verify replays | grep '^status'
uid=$("${inside[@]}" cat uid)
echo "the server ran as user $uid"
((uid != 0))
