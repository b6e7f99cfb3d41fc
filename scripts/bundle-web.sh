#!/bin/sh
# Joins the web app's modules and style sheets into one file each, since every file is a Lambda call.
# Usage: bundle-web.sh [--check]
set -eu
cd "$(dirname "$0")/.."
static=functions/platewise_functions/web/static
out=$static/bundle
[ "${1:-}" != --check ] || out=build/web
node_modules/.bin/esbuild "app=$static/js/main.js" "app=$static/css/app.css" \
    --bundle --minify --format=esm --log-level=warning --outdir="$out"
diff -rq "$out" "$static/bundle" || { echo "The web app's bundle is stale: run make web."; exit 1; }
