# shellcheck shell=bash
# Installs what the steps need and a new machine lacks. The steps source this from the root.

# Set QUADRILLE_TOOLS to keep the tools between checkouts.
tools=${QUADRILLE_TOOLS:-$PWD/target/tools}
mkdir -p "$tools"

need_debian() {
    if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ]; then
        apt-get update -qq
        apt-get install -qq -y --no-install-recommends "$@" >/dev/null
    fi
}

# Runs a command with dev builds that compile as fast as they can.
unoptimised() {
    CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false "$@"
}

fail() {
    echo "error: $*" >&2
    exit 1
}
