#!/usr/bin/env bash
# usage: try_bare.sh RELEASE [CTEST ARGS]
# Takes the last commit as a stranger would, on a bare root of that Debian release: the README's
# two commands, and then an installed copy and the package, each with the checkout gone.
set -euo pipefail
release=$1
shift
checkout=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT

# inside ROOT COMMAND [ARGS]. The mounts end with the command.
inside() {
    # shellcheck disable=SC2016  # The inner shell expands these.
    unshare --mount sh -c 'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" &&
        exec env -i HOME=/root PATH=/usr/local/bin:/usr/bin:/usr/sbin /usr/sbin/chroot "$0" sh -ec "$@"' \
        "$scratch/$1" "$2" sh "${@:3}"
}

debootstrap --variant=minbase "$release" "$scratch/builder" >/dev/null
# It reaches the package mirrors as this machine does.
cp --parents -r /etc/hosts /usr/local/share/ca-certificates "$scratch/builder"
cp -a "$scratch/builder" "$scratch/user"
git clone --quiet "$checkout" "$scratch/builder/sortie"

# shellcheck disable=SC2016
inside builder 'cd /sortie && ./dev run && ./dev test "$@"' "$@"
inside builder 'cd /sortie && ./dev package && cmake --install build/release >/dev/null'
cp "$scratch"/builder/sortie/build/release/sortie_*.deb "$scratch/user/sortie.deb"
rm -rf "$scratch/builder/sortie"
inside builder 'sortie demo'
inside user 'apt-get -qq update && apt-get -qq install -y /sortie.deb >/dev/null && sortie demo'
echo "$release: the README's commands, the installed program and the package all work"
