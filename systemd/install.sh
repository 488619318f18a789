#!/usr/bin/env bash
# usage: sudo systemd/install.sh [--no-camera | --camera] [--no-voice] [--dry-run]
#
# Makes this Pi boot into the referee, or upgrades it. Scores and configuration are kept.
#
#   --no-camera  leave out what reads cards with a camera; upgrades then leave it out too
#   --camera     put that back
#   --no-voice   leave out the speech engine and its voice
#   --dry-run    say what would change, and change nothing
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
project=$(dirname "$here")
example=$project/hardware/examples/six-seats.toml
# shellcheck source=systemd/common.sh
source "$here/common.sh"

packages=(
  python3 python3-venv
  dbus polkitd udev                                         # powering off, and device permissions
  libdrm2 libgbm1 libegl1 libgles2 libgl1-mesa-dri libudev1 # the screen
  libxkbcommon0                                             # the keyboard's layout
  alsa-utils                                                # sound
  fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji     # names in any script
)
extras=()
held=()

camera=yes voice=yes
if [[ -e $PREFIX/current/without-camera ]]; then camera=; fi
for option; do
  case $option in
    --camera) camera=yes ;;
    --no-camera) camera= ;;
    --no-voice) voice= ;;
    --dry-run) dry_run=yes ;;
    -h | --help) usage; exit ;;
    *) die "$option: no such option; see --help" ;;
  esac
done

# An environment cannot be moved, so versions take turns in two folders, and a link names the good one.
old=$(readlink -e $PREFIX/current || true)
if [[ ${old##*/} == a ]]; then new=$PREFIX/b; else new=$PREFIX/a; fi

check_machine() {
  command -v apt-get > /dev/null || die "there is no apt here; use Raspberry Pi OS or Debian"
  [[ -f $project/pyproject.toml ]] || die "$project is not the project; run this from a checkout"
  [[ $(getconf LONG_BIT) == 64 ]] || die "this system is 32-bit; use 64-bit Raspberry Pi OS Lite"
  if [[ -e /etc/systemd/system/display-manager.service ]]; then
    warn "a desktop would keep the screen from the box; choose the console in raspi-config"
  fi
}

# With no cache files, or even a dry run would write them.
in_apt() { [[ $(apt-cache -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= madison "$1") ]]; }

install_packages() {
  step "Installing system packages"
  run apt-get update -qq
  if in_apt python3-lgpio; then
    packages+=(python3-lgpio)
  else
    warn "apt has no python3-lgpio, which lamps and keypad need; pip has it only before Python 3.13"
    extras+=(lgpio)
  fi
  if [[ $voice ]]; then extras+=(voice); fi
  if [[ $camera ]]; then
    packages+=(python3-numpy)
    extras+=(camera)
    if in_apt python3-picamera2; then
      packages+=(python3-picamera2)
    else
      warn "apt has no python3-picamera2, so only USB cameras will work"
    fi
  fi
  run env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "${packages[@]}"
}

build() {
  step "Building the program in $new"
  run rm -rf "$new"
  run /usr/bin/python3 -m venv --system-site-packages "$new"
  if [[ $camera && ! $dry_run ]]; then
    beside_numpy "$(/usr/bin/python3 -I -c 'import numpy; print(numpy.__version__)')" > "$new/held.txt"
    held=(--constraint "$new/held.txt") # as requirements, pip would try the newest of each first
  fi
  run "$new/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir --only-binary :all: \
    "${held[@]}" "$project$(IFS=,; echo "${extras[*]:+[${extras[*]}]}")"
  run cp -R --no-preserve=mode "$here" "$new/systemd"
  run chmod +x "$new"/systemd/{uninstall.sh,referee-command,referee-notice}
  if [[ ! $camera ]]; then run touch "$new/without-camera"; fi
}

make_user_and_folders() {
  step "Setting up the user, the configuration and the scores"
  run systemd-sysusers "$here/referee.sysusers"
  run systemd-tmpfiles --create "$here/referee.tmpfiles"
  if [[ ! -e $CONFIG ]]; then
    run install -D -m 644 "$example" $CONFIG
  fi
  if [[ ${SUDO_USER:-root} != root ]]; then
    run usermod --append --groups referee,audio,dialout,gpio,input,render,video "$SUDO_USER"
  fi
}

try_out() {
  step "Trying it out"
  run runuser -u referee -g referee -G render -G video -- \
    env -C / "$new/bin/python" -I "$new/systemd/trial.py" $CONFIG
}

# The service has no network, so the voice is fetched now. The box plays without it.
fetch_voice() {
  step "Getting the voice ready"
  run runuser -u referee -- env -C / "$new/bin/referee" --data $DATA voice ||
    warn "the box will not speak until you run: referee voice"
}

# Each version carries its own unit and rules, so that going back restores those too.
switch_to() {
  local file mode
  for file in "${!PLACES[@]}"; do
    if [[ $file == referee-* ]]; then mode=755; else mode=644; fi
    if [[ -e $1/systemd/$file || $dry_run ]]; then
      run install -D -m $mode "$1/systemd/$file" "${PLACES[$file]}"
    else
      run rm -f "${PLACES[$file]}"
    fi
  done
  run sync # a power cut must not leave the link naming half a version
  run ln -sfn "${1##*/}" $PREFIX/current
  if booted; then run systemctl daemon-reload; fi
}

keep_the_log() {
  if [[ ! $(ls -A $JOURNAL 2> /dev/null) ]]; then
    run install -D -m 644 /dev/null $OUR_JOURNAL
    run systemd-tmpfiles --create --prefix $JOURNAL # lets the group adm read it
  fi
  if booted; then
    run systemctl restart systemd-journald
    run journalctl --flush
  fi
}

# Whether it will be on after the next boot. A file on the boot partition turns it on then.
has_ssh() {
  [[ -e $BOOT/ssh || -e $BOOT/ssh.txt ]] ||
    systemctl --quiet is-enabled ssh.service || systemctl --quiet is-enabled ssh.socket
} 2> /dev/null

go_back() {
  set +e
  if [[ $old && $switching ]]; then
    switch_to "$old"
    if [[ $running ]]; then systemctl restart referee; fi
  fi
  if [[ $(readlink -e $PREFIX/current) != "$new" ]]; then rm -rf "$new"; fi
  warn "failed${old:+, and the old version is still installed}; mend the fault above and run it again"
}

begin
check_machine
running='' switching=''
if booted && systemctl is-active --quiet referee; then running=yes; fi

[[ $dry_run ]] || trap go_back EXIT
install_packages
build
make_user_and_folders
try_out
if [[ $voice ]]; then fetch_voice; fi
step "Editing the boot files"
if [[ -e $CONFIG ]]; then edit_boot_files --config $CONFIG; else edit_boot_files --config "$example"; fi
step "Installing the service"
switching=yes
switch_to "$new"
run systemctl --quiet enable referee
# A first start waits for the reboot: it would end a login on tty1, and this script with it.
if [[ $running ]]; then run systemctl restart referee; fi
trap - EXIT
if [[ $old == "$PREFIX"/[ab] ]]; then run rm -rf "$old"; fi
keep_the_log

if ! has_ssh; then
  step "SSH is off, and the referee takes over this Pi's screen and keyboard."
  echo "To log in later, plug a keyboard in, and choose Set-up, then Log in."
  echo "To turn SSH on, run: sudo systemctl enable --now ssh"
fi
if [[ $dry_run ]]; then
  step "Nothing was changed."
elif [[ $running ]]; then
  step "Upgraded and restarted. If a boot file changed above, run: sudo reboot"
else
  step "Installed. Check $CONFIG, then run: sudo reboot"
fi
