#!/bin/sh
# Makes static/bundle: the API's choices, and the modules and style sheets as one file each.
# Usage: bundle-web.sh [--check]
set -eu
cd "$(dirname "$0")/.."
static=functions/platewise_functions/web/static
made=build/web
.venv/bin/python -m platewise_infra.web_types $made
node_modules/.bin/openapi-typescript $made/openapi.json --default-non-nullable --output $made/api.d.ts >/dev/null
out=$static/bundle
[ "${1:-}" != --check ] || out=$made/bundle
mkdir -p "$out"
cp $made/choices.json "$out"
node_modules/.bin/esbuild "app=$static/js/main.js" "app=$static/css/app.css" \
    --bundle --minify --format=esm --log-level=warning --outdir="$out"
diff -rq "$out" $static/bundle || { echo "The web app's bundle is stale: run make web."; exit 1; }
