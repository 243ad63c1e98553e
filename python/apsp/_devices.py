"""The GPUs that can be used."""

from typing import NamedTuple

from . import _native
from ._messages import reworded


class Device(NamedTuple):
    device: str  # as the keyword takes it
    name: str
    free_bytes: int


class Devices(list[Device]):
    """The usable GPUs. `reason` says why any other cannot be used, or why there is none."""

    reason: str | None = None

    def __repr__(self) -> str:
        found = [f"{gpu.device} ({gpu.name})" for gpu in self]
        return f"<apsp.Devices: {'; '.join(filter(None, [*found, self.reason]))}>"


def devices() -> Devices:
    """Starts each GPU, and lists those that work.

    >>> gpus = apsp.devices()
    >>> bool(gpus or gpus.reason)
    True
    """
    usable, reasons = Devices(), []
    index, count = 0, 1
    while index < count:
        count, name, free_bytes, reason = _native.device(index)
        if reason is None:
            usable.append(Device(f"cuda:{index}", name, free_bytes))
        else:
            reasons.append(f"cuda:{index}: " * (count > 1) + reworded(reason))
        index += 1
    usable.reason = "; ".join(reasons) or None
    return usable
