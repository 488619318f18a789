"""What an idle reader costs, and how late a read is stamped, beside a bare read of the port."""

import contextlib
import random
import select
import statistics
import time

import pytest
import serial

from referee.devices.readers.kinds import KINDS
from referee.devices.readers.reader import Reader
from referee.runtime.source import clock_us
from tests.devices.readers.stand_ins import rdm6300_frame, stand_in

IDLE_S = 3
FRAME = rdm6300_frame("6F007B3972")


def idle_percent():
    start = time.process_time()
    time.sleep(IDLE_S)
    return 100 * (time.process_time() - start) / IDLE_S


def collected(reader):
    assert select.select([reader], [], [], 5)[0]
    return reader.collect(clock_us()).inputs


@pytest.mark.parametrize("kind", KINDS)
def test_idle_processor_time(kind, tmp_path):
    with stand_in(kind, tmp_path) as device:
        baseline = idle_percent()
        with contextlib.closing(Reader(kind, device.port)) as reader:
            assert collected(reader)[0].problem is None
            print(f"\n{kind}: {idle_percent():.2f}% of a core; stand-in alone {baseline:.2f}%")


def test_time_from_wire_to_stamp(tmp_path):
    rng = random.Random(0)

    def measure(device, stamp):
        late = []
        for _ in range(200):
            time.sleep(rng.uniform(0.001, 0.005))
            sent_us = clock_us()
            device.send(FRAME)
            late.append(stamp() - sent_us)
        return f"median {statistics.median(late):.0f} µs, worst {max(late)} µs"

    with stand_in("rdm6300", tmp_path) as device:
        with serial.Serial(device.port, timeout=5) as port:
            baseline = measure(device, lambda: port.read(len(FRAME)) and clock_us())
        with contextlib.closing(Reader("rdm6300", device.port, delay_ms=0)) as reader:
            assert collected(reader)[0].problem is None
            ours = measure(device, lambda: collected(reader)[0].us)
    print(f"\nwire to stamp: {ours}; bare pyserial {baseline}")
