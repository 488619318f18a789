"""A throwaway Debian system in a folder, with stand-ins for a Pi's boot files."""

import os
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[2]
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


def bootstrap(suite, folder):
    """A bare system, from the mirror that this machine uses."""
    if not (folder / "etc/debian_version").exists() or (folder / "debootstrap").exists():
        query = "apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"
        mirror = output_of(*query).split()[:1]
        options = "--variant=minbase", "--include=systemd,ca-certificates"
        output_of("debootstrap", *options, suite, folder, *mirror)


class Root:
    def __init__(self, bare, folder):
        self.folder = folder
        output_of("cp", "-a", bare, folder)
        output_of("git", "clone", "-q", PROJECT, self / "/home/my checkout")
        self.write("/boot/firmware/config.txt", CONFIG_TXT)
        self.write("/boot/firmware/cmdline.txt", CMDLINE_TXT)
        self.write("/usr/sbin/policy-rc.d", "#!/bin/sh\nexit 101\n").chmod(0o755)  # start nothing
        self.write("/etc/dpkg/dpkg.cfg.d/quick", "force-unsafe-io\n")
        self._borrow_the_hosts_network_settings()
        self.must("useradd --create-home ann")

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
