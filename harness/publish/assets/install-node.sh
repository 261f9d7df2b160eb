#!/usr/bin/env bash
# Usage: install-node.sh FOLDER
# Fetches Node into that folder, unless PATH has a version that Seedmark runs on. Put FOLDER/bin first on PATH.
set -euo pipefail

is_supported='var v = process.versions.node.split(".").map(Number);
  process.exit(v[0] > 22 || (v[0] === 22 && v[1] >= 8) || (v[0] === 20 && v[1] >= 20) ? 0 : 1)'
if command -v npm >/dev/null && node -e "$is_supported" 2>/dev/null; then exit; fi

if [ "$(uname)" != Linux ]; then
  echo 'Seedmark needs Node 22.8 or later, or Node 20.20. Install it first, as with actions/setup-node.' >&2
  exit 1
fi
if ! command -v curl >/dev/null; then
  apt-get update
  apt-get install -y curl ca-certificates
fi
mkdir -p "$1"
cd "$1"
releases="${NODE_RELEASES:-https://nodejs.org/dist/latest-v24.x}"
machine="$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')"
checksum="$(curl -fsSL --retry 3 "$releases/SHASUMS256.txt" | grep -- "-linux-$machine.tar.gz\$")"
archive="${checksum##* }"
curl -fsSL --retry 3 -o "$archive" "$releases/$archive"
sha256sum --check <<<"$checksum"
tar -xzf "$archive" --strip-components 1
rm "$archive"
