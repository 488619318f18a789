"""The video nodes of a Pi, laid out in a folder as the kernel and udev lay them out."""

import shutil

PI_4 = "bcm2835-codec-decode", "bcm2835-codec-encode", "bcm2835-isp-capture0", "rpivid"
PI_5 = "pispbe-input", "pispbe-output0", "rpi-hevc-dec"


class VideoNodes:
    def __init__(self, root):
        self.root = root

    def built_in(self, *names):
        for name in names:
            self._node(self._device(f"platform/{name}", "platform"), name, 0, f"platform-{name}")

    def plug(self, product, socket="1.1"):
        """A webcam has a node for its pictures, which is returned, and one for their metadata."""
        device = self._device(f"usb1/1-{socket}/1-{socket}:1.0", "usb")
        if product:
            (device.parent / "product").write_text(f"{product}\n")
        name = f"{product}: {product}"[:31] if product else "UVC Camera (046d:0825)"
        identity = f"usb-046d_{product or '0825'}".replace(" ", "_")
        path = f"platform-xhci-usb-0:{socket}:1.0"
        pictures, _ = (self._node(device, name, index, path, identity) for index in (0, 1))
        return pictures

    def unplug_all(self):
        for folder in "sys", "dev":
            shutil.rmtree(self.root / folder)

    def _device(self, path, bus):
        device = self.root / "sys/devices" / path
        device.mkdir(parents=True)
        (device / "subsystem").symlink_to(self.root / "sys/bus" / bus)
        return device

    def _node(self, device, name, index, path, identity=None):
        video = f"video{len(list(self.root.glob('sys/class/video4linux/*')))}"
        node = device / "video4linux" / video
        node.mkdir(parents=True)
        (node / "name").write_text(f"{name}\n")
        (node / "index").write_text(f"{index}\n")
        (node / "device").symlink_to(device)
        self._link(f"sys/class/video4linux/{video}", node)
        self._link(f"dev/v4l/by-path/{path}-video-index{index}", f"../../{video}")
        if identity:
            self._link(f"dev/v4l/by-id/{identity}-video-index{index}", f"../../{video}")
        return self.root / "dev" / video

    def _link(self, name, target):
        link = self.root / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(target)
