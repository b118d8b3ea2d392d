#!/usr/bin/env bash
# Fails if the exported Go API has lost or changed anything that a release had.
#
#   check-api.sh COMMIT
set -euo pipefail
cd "$(dirname "$0")/../.."

release=${1:?usage: check-api.sh COMMIT}
apidiff=${SYCLCHECK_TOOLS:-$HOME/.cache/syclcheck-tools}/apidiff/bin/apidiff
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

have_release() { git cat-file -e "$release^{commit}" 2>/dev/null; }

# CI services often clone only the newest commit.
if ! have_release && [ "$(git rev-parse --is-shallow-repository)" = true ]; then
	git fetch --quiet --unshallow
fi
have_release || { echo "check-api: this repository lacks the release $release" >&2; exit 1; }

module=$(go list -m)
mkdir "$work/release"
git archive "$release" | tar -x -C "$work/release"
(cd "$work/release" && "$apidiff" -m -w "$work/old" "$module")
"$apidiff" -m -w "$work/new" "$module"

# apidiff's own status is 0 whatever it finds, and it names each internal package that it skips.
"$apidiff" -m -incompatible "$work/old" "$work/new" >"$work/broken" 2>"$work/log" || { cat "$work/log" >&2; exit 1; }
if [ -s "$work/broken" ]; then
	echo "check-api: these break programs written for $release:" >&2
	cat "$work/broken" >&2
	exit 1
fi
echo "check-api: the exported API keeps all of $release"
