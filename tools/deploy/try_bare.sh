#!/usr/bin/env bash
# usage: try_bare.sh RELEASE [CTEST ARGS]
# Takes the last commit as a stranger would, on a bare root of that Debian release: the README's
# two commands, and then an installed copy and the package, each with the checkout gone.
# With CCACHE_DIR set, the root shares that cache.
set -euo pipefail
release=$1
shift
checkout=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT

# inside ROOT COMMAND [ARGS]. The mounts end with the command.
inside() {
    # shellcheck disable=SC2016  # The inner shell expands these.
    unshare --mount sh -ec 'mount -t proc proc "$0/proc"
        mount --rbind /dev "$0/dev"
        [ -z "$CCACHE_DIR" ] || mount --bind --mkdir "$CCACHE_DIR" "$0/root/.cache/ccache"
        exec env -i HOME=/root PATH=/usr/local/bin:/usr/bin:/usr/sbin \
            ${SORTIE_WERROR:+SORTIE_WERROR=$SORTIE_WERROR} chroot "$0" sh -ec "$@"' \
        "$scratch/$1" "$2" "$checkout" "${@:3}"
}

debootstrap --variant=minbase "$release" "$scratch/builder" >/dev/null
# It reaches the package mirrors as this machine does.
cp --parents -r /etc/hosts /usr/local/share/ca-certificates "$scratch/builder"
cp -a "$scratch/builder" "$scratch/user"
git clone --quiet "$checkout" "$scratch/builder$checkout"

# shellcheck disable=SC2016
inside builder 'cd "$0" && ./dev run && ./dev test "$@"' "$@"
# shellcheck disable=SC2016
inside builder 'cd "$0" && ./dev package && cmake --install build/release >/dev/null'
cp "$scratch/builder$checkout"/build/release/sortie_*.deb "$scratch/user/sortie.deb"
rm -rf "$scratch/builder$checkout"
inside builder 'sortie demo'
inside user 'apt-get -qq update && apt-get -qq install -y /sortie.deb >/dev/null && sortie demo'
echo "$release: the README's commands, the installed program and the package all work"
