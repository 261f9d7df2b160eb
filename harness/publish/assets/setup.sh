#!/usr/bin/env bash
# Gradescope runs this once, as it builds the autograder's image.
set -euo pipefail
cd "${AUTOGRADER_ROOT:-/autograder}/source"
export PATH="$PWD/node/bin:$PATH"

has_node() {
  command -v npm >/dev/null &&
    node -e 'var v = process.versions.node.split("."); process.exit(v[0] * 1000 + Number(v[1]) >= 20020 ? 0 : 1)'
}

install_node() {
  local releases="${NODE_RELEASES:-https://nodejs.org/dist/latest-v24.x}" machine checksum archive
  machine="$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')"
  if ! command -v curl >/dev/null; then
    apt-get update
    apt-get install -y curl ca-certificates
  fi
  checksum="$(curl -fsSL --retry 3 "$releases/SHASUMS256.txt" | grep -- "-linux-$machine.tar.gz\$")"
  archive="${checksum##* }"
  curl -fsSL --retry 3 -o "$archive" "$releases/$archive"
  sha256sum --check <<<"$checksum"
  mkdir -p node
  tar -xzf "$archive" -C node --strip-components 1
  rm "$archive"
  hash -r
}

if ! has_node 2>/dev/null; then install_node; fi
npm install --ignore-scripts --no-audit --no-fund
