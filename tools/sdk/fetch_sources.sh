#!/usr/bin/env bash
# usage: fetch_sources.sh LIST FOLDER
# Downloads the files of LIST that FOLDER lacks, from the mirror that this machine's apt uses.
# apt keeps its state in FOLDER meanwhile, so this needs no root and changes nothing else.
set -euo pipefail
list=$1
folder=$(readlink -f "$2")
state=$(mktemp -d "$folder/apt.XXXXXX")
trap 'rm -rf "$state"' EXIT

fail() {
    echo "fetch_sources: $*" >&2
    exit 1
}

# shellcheck source=/dev/null
codename=$(. /etc/os-release && echo "${VERSION_CODENAME:-}")
# shellcheck disable=SC2016  # apt expands these.
mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
    awk -v own="$codename" '!found && ($1 == own || $1 ~ /^(old)?stable$/) { print $2; found = 1 }')
[[ $mirror ]] || fail "apt's sources name no mirror of Debian"

wanted=()
while read -r _ suite file; do
    [[ -f $folder/$file ]] || wanted+=("$suite $file")
done < <(grep -v '^#' "$list")

mkdir -p "$state"/{lists/partial,parts,download}
touch "$state/status"
for entry in "${wanted[@]}"; do
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror ${entry% *} main"
done | sort -u >"$state/sources.list"
cat >"$state/apt.conf" <<END
Dir::Etc::SourceList "$state/sources.list";
Dir::Etc::SourceParts "$state/parts";
Dir::State::Lists "$state/lists";
Dir::State::status "$state/status";
Dir::Cache "$state";
Acquire::Retries "3";
END
export APT_CONFIG=$state/apt.conf

cd "$state/download"
apt-get -qq update --error-on=any 2>../log || fail "$mirror serves no index of sources: $(<../log)"
for entry in "${wanted[@]}"; do
    read -r suite file <<<"$entry"
    part=--tar-only
    [[ $file != *.debian.tar.* ]] || part=--diff-only
    apt-get -qq source --download-only --only-source "$part" "${file%%_*}/$suite" &>../log || true
    [[ -f $file ]] || fail "$mirror does not serve $file in $suite. $(grep '^E:' ../log)"
    mv "$file" "$folder/"
done
