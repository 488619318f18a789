"""A throwaway Debian system in a folder, with stand-ins for a Pi's boot files."""

import fcntl
import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

PROJECT = Path(__file__).parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "referee-roots")
OWNER, PASSWORD, CHECKOUT = "ann", "aces", "/home/my checkout"
INSTALLER = f"SUDO_USER={OWNER} '{CHECKOUT}/systemd/install.sh'"
JOURNAL_IN_MEMORY = (
    "/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf",
    "[Journal]\nStorage=volatile\n",
)
CONFIG_TXT = "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"
CMDLINE_TXT = "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n"

# In namespaces of its own, so that no mount and no process outlives the command.
_ENTER = """
mount -t proc proc "$0/proc"
mount -t tmpfs dev "$0/dev"
for name in null zero random urandom; do cp -a /dev/$name "$0/dev"; done
ln -s /proc/self/fd "$0/dev/fd"
exec chroot "$0" "$@"
"""


def output_of(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def cached(name, key, make):
    """The folder that `make` filled for this key. Older ones stay until CACHE is deleted."""
    folder = CACHE / f"{name}-{sha256(repr(key).encode()).hexdigest()[:12]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            draft = CACHE / f"{name}.draft"
            shutil.rmtree(draft, ignore_errors=True)
            make(draft)
            draft.rename(folder)
    return folder


def bare(suite):
    """The least that boots and lets its owner log in, from the mirror that this machine uses."""
    options = "--variant=minbase", "--include=ca-certificates,login,sudo,systemd-sysv", suite

    def bootstrap(folder):
        query = "apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"
        output_of("debootstrap", *options, folder, *output_of(*query).split()[:1])
        Root(folder).must("apt-get clean; apt-get update -qq")

    return cached(suite, options, bootstrap)


def with_packages(suite, options, folder):
    """A root that has already run the installer's own apt commands, which are its slow part.

    A dry run names them, so a change to the installer's packages starts again from a bare system.
    """
    root = Root.copy_of(bare(suite), folder)
    plan = re.findall("would run: (.*apt-get .*)", root.must(f"{INSTALLER} {options} --dry-run"))

    def install(draft):
        output_of("cp", "-a", bare(suite), draft)
        Root(draft).must("\n".join([*plan, "apt-get clean"]))

    shutil.rmtree(folder)
    return Root.copy_of(cached(f"{suite}-packages", (bare(suite).name, plan), install), folder)


class Root:
    def __init__(self, folder):
        self.folder = folder
        self.write("/usr/sbin/policy-rc.d", "#!/bin/sh\nexit 101\n").chmod(0o755)  # start nothing
        self.write("/etc/dpkg/dpkg.cfg.d/quick", "force-unsafe-io\n")
        self._borrow_the_hosts_network_settings()

    @classmethod
    def copy_of(cls, system, folder):
        """Set up as Raspberry Pi OS is, with an owner and a copy of the project."""
        output_of("cp", "-a", "--reflink=auto", system, folder)
        root = cls(folder)
        root.write("/boot/firmware/config.txt", CONFIG_TXT)
        root.write("/boot/firmware/cmdline.txt", CMDLINE_TXT)
        root.write(*JOURNAL_IN_MEMORY)
        root.must(f"useradd -m -s /bin/bash -G sudo {OWNER}; echo {OWNER}:{PASSWORD} | chpasswd")
        _copy_the_project(root / CHECKOUT)
        return root

    def __truediv__(self, path):
        return self.folder / path.lstrip("/")

    def write(self, path, text):
        (self / path).parent.mkdir(parents=True, exist_ok=True)
        (self / path).write_text(text)
        return self / path

    def run(self, script, user="root"):
        enter = "unshare", "--mount", "--pid", "--fork", "sh", "-ec", _ENTER, self.folder
        shell = "runuser", "-u", user, "--", "bash", "-ec", script
        return subprocess.run(
            [*enter, *shell],
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def must(self, script, user="root"):
        done = self.run(script, user)
        assert done.returncode == 0, done.stdout[-4000:]
        return done.stdout

    def _borrow_the_hosts_network_settings(self):
        self._environment = {
            "PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
            "LANG": "C.UTF-8",
            **{
                name: value for name, value in os.environ.items() if name.lower().endswith("_proxy")
            },
        }
        self.write("/etc/apt/apt.conf.d/host", output_of("apt-config", "dump", "Acquire::http"))
        for line in output_of(sys.executable, "-m", "pip", "config", "list").splitlines():
            name, _, value = line.partition("=")
            if name.endswith(".index-url"):
                self._environment["PIP_INDEX_URL"] = value.strip("'")
        if certificates := ssl.get_default_verify_paths().cafile:
            shutil.copy(certificates, self / "/etc/host-certificates.crt")
            for name in "PIP_CERT", "SSL_CERT_FILE":
                self._environment[name] = "/etc/host-certificates.crt"


def _copy_the_project(folder):
    """The working tree as it is now, or the project as it was at the commit that COMMIT names."""
    folder.mkdir()
    if commit := os.environ.get("COMMIT"):
        pack = f"git archive {shlex.quote(commit)}"
    else:
        pack = "git ls-files -zco --exclude-standard | tar -c --null --ignore-failed-read -T -"
    output_of("bash", "-eo", "pipefail", "-c", f'{pack} | tar -xC "$0"', folder, cwd=PROJECT)
