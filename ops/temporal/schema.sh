#!/bin/sh
# Creates or upgrades Temporal's tables. Safe to repeat.
set -eu

migrate() {
  tool="temporal-sql-tool --plugin postgres12 --ep postgres -p 5432 -u temporal --db $1"
  versions=/etc/temporal/schema/postgresql/v12/$2/versioned
  # An update fails on a new database, which has no version table yet.
  $tool update-schema -d "$versions" || { $tool setup-schema -v 0.0 && $tool update-schema -d "$versions"; }
}

migrate temporal temporal
migrate temporal_visibility visibility
