#!/usr/bin/env bash
# usage: sudo systemd/uninstall.sh [--dry-run]
#
# Removes the referee and undoes its boot and log settings. Scores and configuration are kept.
#
#   --dry-run  say what would change, and change nothing
set -euo pipefail
# shellcheck source=systemd/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

for option; do
  case $option in
    --dry-run) dry_run=yes ;;
    -h | --help) usage; exit ;;
    *) die "$option: no such option; see --help" ;;
  esac
done

begin
if [[ -e ${PLACES[referee.service]} ]]; then
  if booted; then run systemctl stop referee; fi
  run systemctl --quiet disable referee
fi
edit_boot_files --undo
run rm -f "${PLACES[@]}"
run rm -rf $PREFIX /var/cache/referee
if [[ -e $OUR_JOURNAL ]]; then run rm -rf $JOURNAL; fi
if booted; then
  run systemctl stop 'run-media-referee-*' # the sticks that are plugged in
  run systemctl daemon-reload
  run systemctl restart systemd-journald
  run systemctl start getty@tty1
fi

if [[ $dry_run ]]; then
  step "Nothing was changed."
else
  step "Removed. Kept: $DATA, the user who owns it, $CONFIG, and apt's packages."
fi
