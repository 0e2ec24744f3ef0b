#!/usr/bin/env bash
# usage: fetch_godot.sh FOLDER
# Unpacks Godot 4 and a software renderer from Debian sid into FOLDER, since no release of Debian
# has Godot 4, and writes FOLDER/godot to run it. The system's own packages are left alone.
set -euo pipefail
mkdir -p "$1"/apt/{lists/partial,archives/partial,none}
folder=$(readlink -f "$1")
state=$folder/apt

fail() {
    echo "could not fetch Godot 4: $1. Set GODOT to a Godot 4 of your own." >&2
    exit 2
}

[[ $(dpkg --print-architecture 2>/dev/null) == amd64 ]] || fail "this is not Debian on x86-64"
# shellcheck disable=SC2016  # apt expands it.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
[[ $mirror ]] || fail "apt knows no Debian mirror; run apt-get update"

echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$state/sources.list"
: >"$state/status"
cat >"$state/apt.conf" <<END
Dir::Etc::SourceList "$state/sources.list";
Dir::Etc::SourceParts "$state/none";
Dir::State::Lists "$state/lists";
Dir::State::status "$state/status";
Dir::State::extended_states "$state/extended_states";
Dir::Cache "$state";
END
apt=(env "APT_CONFIG=$state/apt.conf" apt-get -qq -o Acquire::Retries=3 -o Acquire::Languages=none
    -o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update --error-on=any || fail "the mirror does not serve sid"
"${apt[@]}" install -y --download-only --no-install-recommends \
    godot libgl1 libglx-mesa0 libgl1-mesa-dri base-files >/dev/null ||
    fail "the mirror does not serve all of its packages"

rm -rf "$folder/root"
for package in "$state"/archives/*.deb; do dpkg-deb -x "$package" "$folder/root"; done
rm -rf "$state"

cat >"$folder/godot" <<'END'
#!/bin/sh
root=$(dirname "$(readlink -f "$0")")/root
libraries=$root/usr/lib/x86_64-linux-gnu
export LIBGL_DRIVERS_PATH="$libraries/dri" LIBGL_ALWAYS_SOFTWARE=1
exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries:$libraries/pulseaudio" \
    "$root/usr/bin/godot" "$@"
END
chmod +x "$folder/godot"
