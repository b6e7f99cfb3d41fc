#!/bin/sh
# Finds programs that come from the system, installs them where it can, and otherwise says how.
# Usage: tools.sh NAME[=TESTS]...
# A tool that stays missing is a failure. With TESTS, and unless CI=true, it prints the pytest
# option that leaves those tests out instead.
set -eu

# One entry for each tool.
look_up() {
    case $1 in
    node)
        title="Node.js" commands="node" apt="nodejs npm" brew="node"
        ;;
    npm)
        title="npm" commands="npm" apt="nodejs npm" brew="node"
        ;;
    chromium)
        title="Chromium" commands="chromium chromium-browser google-chrome"
        apt="chromium" brew="--cask chromium"
        ;;
    *)
        echo "tools.sh does not know the tool '$1'." >&2
        exit 2
        ;;
    esac
}

have() {
    command -v "$1" >/dev/null 2>&1
}

found() {
    for name in $commands; do
        have "$name" && return
    done
    return 1
}

# $apt and $brew are lists, so they are not quoted.
install() {
    if have apt-get && [ "$(id -u)" = 0 ]; then
        echo "Installing $title with apt-get..."
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $apt >/dev/null
    elif have brew; then
        echo "Installing $title with Homebrew..."
        brew install --quiet $brew
    fi
}

for wanted in "$@"; do
    look_up "${wanted%%=*}"
    found || install >&2 || true
    found && continue

    echo "$title is missing. Install it with 'sudo apt-get install $apt' or 'brew install $brew'." >&2
    case ${CI:-}:$wanted in
    true:*) exit 1 ;;
    *=*) echo "--ignore=${wanted#*=}" ;;
    *) exit 1 ;;
    esac
done
