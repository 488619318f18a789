"""Debian's 64-bit ARM Python and the real ARM wheels in a folder, run by QEMU as a Pi 3's core."""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from tests.packaging.debian_root import PROJECT, output_of

# Each system's Python, and its glibc 2.x.
SYSTEMS = {"bookworm": ("3.11", 36), "trixie": ("3.13", 41)}
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "referee-arm")
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
CORES = 4
CORE = """processor\t: {}
Features\t: fp asimd evtstrm crc32 cpuid
CPU implementer\t: 0x41
CPU architecture: 8
CPU variant\t: 0x0
CPU part\t: 0xd03
CPU revision\t: 4

"""


class PiRoot:
    """What the installer would put on a Pi. Building it needs the network."""

    def __init__(self, suite):
        self._suite, (self._version, self._glibc) = suite, SYSTEMS[suite]
        recipe = Path(__file__), PROJECT / "pyproject.toml", PROJECT / "systemd/common.sh"
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in recipe)).hexdigest()
        self.folder = CACHE / f"{suite}-{digest[:12]}"
        self.python, self.pip_log = self.folder / "python", self.folder / "pip.log"
        self.wheels = self.folder / "wheels"
        if not self.python.exists():
            for stale in CACHE.glob(f"{suite}-*"):
                shutil.rmtree(stale)
            self._unpack_debian()
            self._install_wheels()
            self._describe_the_processor()
            self._write_launcher()

    def _unpack_debian(self):
        """With an apt state of its own, so that this machine's packages are left alone."""
        apt = CACHE / f"apt-{self._suite}"
        for name in "lists/partial", "archives/partial", "none":
            (apt / name).mkdir(parents=True, exist_ok=True)
        query = "apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"
        mirror = output_of(*query).split()[0]
        (apt / "sources.list").write_text(f"deb [signed-by={KEYRING}] {mirror} {self._suite} main")
        (apt / "status").touch()
        settings = {
            "APT::Architecture": "arm64",
            "APT::Architectures::": "arm64",
            "APT::Sandbox::User": "root",
            "Dir::State": apt,
            "Dir::State::status": apt / "status",
            "Dir::Cache": apt,
            "Dir::Etc::SourceList": apt / "sources.list",
            "Dir::Etc::SourceParts": apt / "none",
        }
        get = "apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())
        output_of(*get, "update")
        output_of(*get, "clean")
        wanted = "python3-numpy", "libstdc++6"
        output_of(*get, "install", "--download-only", "--no-install-recommends", *wanted)
        (self.folder / "usr/lib").mkdir(parents=True)
        (self.folder / "lib").symlink_to("usr/lib")
        for package in (apt / "archives").glob("*.deb"):
            unpack = 'dpkg-deb --fsys-tarfile "$0" | tar -x --keep-directory-symlink -C "$1"'
            output_of("bash", "-o", "pipefail", "-c", unpack, package, self.folder)
            package.unlink()

    def _install_wheels(self):
        (numpy,) = (self.folder / "usr/lib/python3/dist-packages").glob("numpy-*-info")
        held = f"source systemd/common.sh; beside_numpy {numpy.stem.removeprefix('numpy-')}"
        constraints = self.folder / "constraints.txt"
        constraints.write_text(output_of("bash", "-c", held, cwd=PROJECT))
        project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
        extras = project["optional-dependencies"]
        pi = {"python_version": self._version, "sys_platform": "linux"}
        needed = [
            f"{need.name}{need.specifier}"  # pip would judge a marker by this machine
            for need in map(
                Requirement, project["dependencies"] + extras["lgpio"] + extras["camera"]
            )
            if need.marker is None or need.marker.evaluate(pi)
        ]
        tags = ["manylinux2014", *(f"manylinux_2_{n}" for n in range(17, self._glibc + 1))]
        said = output_of(
            *(sys.executable, "-m", "pip", "install", "--no-compile", "--target", self.wheels),
            *("--only-binary", ":all:", "--python-version", self._version),
            *(f"--platform={tag}_aarch64" for tag in tags),
            *("--constraint", constraints, *needed),
            stderr=subprocess.STDOUT,
        )
        self.pip_log.write_text(said)
        for pips_own in self.wheels.glob("numpy*"):  # on a Pi, pip finds apt's already there
            shutil.rmtree(pips_own)

    def _describe_the_processor(self):
        """onnxruntime chooses its instructions by these files, and crashes on an x86's."""
        cpu, everyone = "sys/devices/system/cpu", f"0-{CORES - 1}"
        files = {"proc/cpuinfo": "".join(map(CORE.format, range(CORES)))}
        files |= {f"{cpu}/{name}": everyone for name in ("possible", "present", "online")}
        files[f"{cpu}/kernel_max"] = "255"
        for n in range(CORES):
            topology = {"core_id": n, "physical_package_id": 0, "core_siblings_list": everyone}
            topology |= {"package_cpus_list": everyone, "cluster_cpus_list": everyone}
            files |= {f"{cpu}/cpu{n}/topology/{name}": value for name, value in topology.items()}
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(f"{content}\n")

    def _write_launcher(self):
        """It is `sys.executable` too, so that the box's child processes are emulated as well."""
        libraries = self.folder / "usr/lib/aarch64-linux-gnu"
        command = (
            *("env", "-u", "OPENBLAS_CORETYPE", "qemu-aarch64-static", "-cpu", "cortex-a53"),
            *("-L", self.folder, "-0", self.python),
            *("-E", f"LD_LIBRARY_PATH={libraries}:{libraries}/blas:{libraries}/lapack"),
            *("-E", f"PYTHONHOME={self.folder}/usr"),
            self.folder / f"usr/bin/python{self._version}",
        )
        self.python.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
        self.python.chmod(0o755)
