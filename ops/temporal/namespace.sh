#!/bin/sh
# Creates the namespace and its search attributes. Safe to repeat.
set -eu

prepare() {
  temporal operator namespace describe --namespace default >/dev/null 2>&1 ||
    temporal operator namespace create --namespace default --retention 720h || return
  temporal operator search-attribute create --namespace default \
    --name Workspace --type Keyword --name Agent --type Keyword --name Mission --type Keyword
}

# The server takes a moment to serve after it listens, and to learn of a new namespace.
for _ in $(seq 60); do
  if prepare; then exit 0; fi
  sleep 2
done
exit 1
