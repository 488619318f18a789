# shellcheck shell=bash disable=SC2034 # the scripts that source this use its names
# What the installer and the uninstaller share.

readonly PREFIX=/opt/referee CONFIG=/etc/referee/referee.toml DATA=/var/lib/referee
readonly BOOT=/boot/firmware JOURNAL=/var/log/journal
# Marks a journal that is on the card only because of us.
readonly OUR_JOURNAL=$JOURNAL/begun-by-referee

# Each file of this folder that the system needs, and where it goes.
declare -rA PLACES=(
  [referee.service]=/etc/systemd/system/referee.service
  [referee.sysusers]=/etc/sysusers.d/referee.conf
  [referee.tmpfiles]=/etc/tmpfiles.d/referee.conf
  [referee.udev]=/etc/udev/rules.d/60-referee.rules
  [referee.polkit]=/etc/polkit-1/rules.d/60-referee.rules
  [referee.journald]=/etc/systemd/journald.conf.d/60-referee.conf
  [referee.issue]=/etc/issue.d/referee.issue
  [referee-command]=/usr/local/bin/referee
  [referee-notice]=/usr/lib/systemd/system-shutdown/referee-notice
)

dry_run=

step() { printf '\n== %s\n' "$*"; }
warn() { echo "${0##*/}: $*" >&2; }
die() { warn "$@"; exit 2; }
usage() { sed -n '2,/^[^#]/s/^# \?//p' "$0"; }

# Every change goes through here, so that a dry run makes none.
run() {
  if [[ $dry_run ]]; then echo "would run: $*"; else "$@"; fi
}

# What pip must hold to beside apt's numpy of this version. picamera2 is compiled against that one,
# and crashes on any other.
beside_numpy() {
  echo "numpy==$1"
  # Later ones need numpy 2, and pip would download each of them to find that out.
  if [[ $1 == 1.* ]]; then echo 'opencv-python-headless<4.12'; fi
}

# False in a chroot, or while an image is being built.
booted() { [[ -d /run/systemd/system ]]; }

begin() {
  umask 022
  [[ $dry_run ]] && return
  ((EUID == 0)) || die "this needs root; run it with sudo, or look first with --dry-run"
  if grep -qsE 'overlayroot=tmpfs|boot=overlay' /proc/cmdline; then
    die "the read-only overlay would discard this; turn it off in raspi-config and reboot"
  fi
  exec 9> /run/referee-install.lock
  flock --nonblock 9 || die "another installer is running; wait for it to finish"
}

edit_boot_files() {
  if [[ ! -f $BOOT/config.txt ]]; then
    warn "$BOOT/config.txt is missing, so the power button and the serial port are left as they are"
  elif ! command -v python3 > /dev/null; then
    warn "python3 is not installed, so the boot files were not looked at"
  else
    python3 "$(dirname "${BASH_SOURCE[0]}")/boot-files.py" ${dry_run:+--dry-run} "$BOOT" "$@"
  fi
}
