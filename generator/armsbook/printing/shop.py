"""Makes the PDFs in a second process, while the first gets on with the site.

It is a plain pipe and not a multiprocessing pool, whose workers outlive a killed build and print
tracebacks on Ctrl+C. Whatever goes wrong with it, the order is filled in the first process instead.
"""

import atexit
import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from subprocess import DEVNULL, PIPE

from armsbook.printing.files import Order, Printed, fill

# Fewer cards than this are printed sooner than a process starts.
_WORTH_SENDING = 50
_COURIER = ThreadPoolExecutor(1)


def send(order: Order, doing: Callable[[str], None]) -> Callable[[], Printed]:
    """Gives a way to collect the order."""
    worth_it = order.size >= _WORTH_SENDING and (os.cpu_count() or 1) > 1
    sent = _COURIER.submit(_deliver, order) if worth_it else None

    def collect() -> Printed:
        doing(f"{order.title}: printing {order.size:,} cards")
        return (sent and sent.result()) or fill(order, doing)

    return collect


def _deliver(order: Order) -> Printed | None:
    with suppress(OSError, EOFError, pickle.PickleError):
        shop = _shop()
        assert shop.stdin and shop.stdout
        shop.stdin.write(pickle.dumps(order))
        shop.stdin.flush()
        printed: Printed = pickle.load(shop.stdout)
        return printed
    return None


@cache
def _shop() -> "subprocess.Popen[bytes]":
    # -P keeps the current folder, which may hold a stranger's files, off the import path.
    shop = subprocess.Popen([sys.executable, "-P", "-m", __name__], stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
    # Last registered runs first.
    atexit.register(shop.wait)
    atexit.register(shop.kill)
    return shop


if __name__ == "__main__":
    gc.set_threshold(200_000)
    # The pipe closes when the first process ends, however that happens.
    with suppress(EOFError):
        while True:
            sys.stdout.buffer.write(pickle.dumps(fill(pickle.load(sys.stdin.buffer))))
            sys.stdout.buffer.flush()
