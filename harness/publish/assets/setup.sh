#!/usr/bin/env bash
# Gradescope runs this once, as it builds the autograder's image.
set -euo pipefail
cd "${AUTOGRADER_ROOT:-/autograder}/source"
export PATH="$PWD/node/bin:$PATH"

bash install-node.sh node
npm install --ignore-scripts --no-audit --no-fund
# Each submission gets a new container, which would otherwise make the compiler's snapshot again.
node node_modules/seedmark/dist/lib/snapshot.worker.js
