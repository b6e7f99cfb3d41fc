#!/bin/sh
# Installs a set of dependencies in .venv, at their locked versions. The Makefile runs it.
# Usage: setup.sh runtime | cloud | dev | installer
set -eu
cd "$(dirname "$0")/.."
# Standard output belongs to the program that make goes on to run.
exec >&2
export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

fail() {
    echo "$1"
    exit 1
}

find_python() {
    for candidate in ${PYTHON:-python3 python3.13 python3.12 python3.11 python3.14 python}; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            python=$candidate
            return
        fi
    done
    fail "Platewise needs Python 3.11 or later. Install it, or name it: make PYTHON=/path/to/python"
}

make_environment() {
    .venv/bin/python -c '' 2>/dev/null && return
    find_python
    # Debian's Python cannot put pip in an environment unless python3-venv is installed.
    "$python" -m venv .venv >/dev/null 2>&1 || "$python" -m venv --without-pip .venv
}

run_pip() {
    if .venv/bin/python -c 'import pip' 2>/dev/null; then
        .venv/bin/python -m pip "$@"
    else
        find_python
        "$python" -c 'import pip' 2>/dev/null ||
            fail "$python has no pip. On Debian or Ubuntu: sudo apt-get install python3-venv"
        "$python" -m pip --python .venv/bin/python "$@"
    fi
}

# uv installs several times faster than pip. It stays out of .venv, which holds only what runs.
get_installer() {
    pin=$(grep '^uv==' requirements.lock | tr -d '\r')
    [ -e ".tools/uv/$pin" ] && return
    run_pip install -qq --upgrade --target .tools/uv "$pin"
    touch ".tools/uv/$pin"
}

install() {
    project=$1
    shift
    set -- --python .venv/bin/python "$@"
    .tools/uv/bin/uv pip install --quiet "$@" --constraint requirements.lock --editable "$project" &&
        return
    echo "Trying pip instead: uv does not read pip's settings for mirrors and certificates."
    run_pip install --quiet --constraint requirements.lock --editable "$project"
}

make_environment
get_installer
case ${1:-} in
installer) ;;
runtime)
    echo "Installing Platewise in .venv (first time only)..."
    install . --compile-bytecode
    ;;
cloud | dev)
    echo "Installing the $1 tools in .venv (first time only)..."
    install ".[$1]"
    ;;
*) fail "Usage: setup.sh runtime | cloud | dev | installer" ;;
esac
