"""A USB stick for the emulated box, and a computer on which to look at it."""

import base64
import struct
from contextlib import contextmanager
from itertools import count

from tests.packaging.debian_root import output_of

SECTOR, START, SECTORS = 512, 2048, 80_000  # of its one partition; FAT32 can be no smaller
# The partition's type, and how to format it.
FORMATS = {"fat32": (0x0C, "mkfs.vfat", "-F32", "-n"), "exfat": (0x07, "mkfs.exfat", "-L")}
_numbers = count()


class UsbStick:
    def __init__(self, box, image):
        self._box, self.image, self._log = box, image, image.with_suffix(".log.img")

    def format(self, kind, label):
        partition_type, *mkfs = FORMATS[kind]
        self.image.write_bytes(bytes(SECTORS * SECTOR))
        output_of(*mkfs, label, self.image)
        table = struct.pack("<446x4xB3xII48x2s", partition_type, START, SECTORS, b"\x55\xaa")
        self.image.write_bytes(table.ljust(START * SECTOR, b"\0") + self.image.read_bytes())

    def copy(self, name):
        """Another stick that is just the same, even to its serial number."""
        twin = UsbStick(self._box, self.image.with_stem(name))
        twin.image.write_bytes(self.image.read_bytes())
        return twin

    @contextmanager
    def plugged_in(self, *, locked=False, writes_a_second=0):
        """It is pulled out at the end, with no warning to the box."""
        self._log.write_bytes(b"")
        drive = f"file.filename={self.image},throttling.iops-write={writes_a_second}"
        if locked:
            drive += ",driver=raw,read-only=on"
        else:
            drive += f",driver=blklogwrites,log.filename={self._log},log-super-update-interval=1"
        with self._attached(drive, "usb-storage,removable=on", "/dev/sd?1"):
            yield
        self._box.wait_for(lambda: "/run/media/referee/" not in self._box.shell("cat /proc/mounts"))

    def writes(self):
        """Each place and its bytes, since it was last plugged in. The log is dm-log-writes'."""
        log, at, writes = self._log.read_bytes(), SECTOR, []
        for _ in range(int.from_bytes(log[16:24], "little")):
            sector, length = struct.unpack_from("<QQ", log, at)
            at += SECTOR * (1 + length)
            if length:
                writes.append((sector * SECTOR, log[at - SECTOR * length : at]))
        return writes

    def needs_no_repair(self, kind):
        volume = self.image.with_suffix(".volume.img")
        volume.write_bytes(self.image.read_bytes()[START * SECTOR :])
        return output_of(FORMATS[kind][1].replace("mkfs", "fsck"), "-n", volume)

    @contextmanager
    def in_a_computer(self, mode="ro"):
        """The guest is the computer. The referee ignores the disk, since it is not on USB."""
        drive = f"driver=raw,file.filename={self.image},file.locking=off"
        with self._attached(drive, "virtio-blk-pci", "/dev/vdb1"):
            yield Computer(self._box, mode)

    @contextmanager
    def _attached(self, drive, device, node):
        box, name = self._box, f"disk{next(_numbers)}"
        box.monitor(f"drive_add 0 if=none,id={name},{drive}")
        box.monitor(f"device_add {device},id={name},drive={name}")
        box.wait_for(lambda: box.shell(f"ls {node} || true"))
        box.shell("udevadm settle")
        yield
        box.monitor(f"device_del {name}")
        box.wait_for(lambda: not box.shell(f"ls {node} || true"))


class Computer:
    def __init__(self, box, mode):
        self._box, self._mode = box, mode

    def shell(self, script):
        """Run this at the top of the stick, which is read afresh."""
        mount = f"blockdev --flushbufs /dev/vdb1; mount -o {self._mode} /dev/vdb1 /mnt"
        return self._box.shell(f"{mount}; trap 'cd /; umount /mnt' EXIT; cd /mnt; {script}")

    def read(self, name):
        return base64.b64decode(self.shell(f"base64 {name}"))

    def checksums(self):
        """Of each file that can be read, by its path."""
        lines = self.shell("find . -type f -printf '%P\\0' | xargs -0 md5sum || true").splitlines()
        return {line[34:]: line[:32] for line in lines}
