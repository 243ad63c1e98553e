"""`memory` holds for trips in arrays, which are the caller's and do not count themselves."""

import subprocess
import sys

import pytest

CAP = 44 << 20
# Prints how far the call raises the peak of a fresh process.
MEASURE = f"""
import re, sys
import apsp, numpy, pandas, scipy.sparse

def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) << 10

n = int(sys.argv[1])
ring = scipy.sparse.csr_array(scipy.sparse.eye(n, k=1) + scipy.sparse.eye(n, k=1 - n))
trips = numpy.ones((n, n))
if sys.argv[2] == "table":
    trips = pandas.DataFrame(numpy.ones((n * n, 3)), columns=["o", "d", "trips"], copy=False)
before = peak()
try:
    print(apsp.flows(ring, trips, memory={CAP}, device="cpu", threads=2).trips)
except OSError:
    print("refused")
print(peak() - before)
"""


@pytest.mark.parametrize(
    ("form", "size", "outcome"),
    [("matrix", 1300, "1690000.0"), ("matrix", 3000, "refused"), ("table", 1000, "1000000.0")],
)
def test_the_peak_keeps_to_the_cap(form, size, outcome):
    command = [sys.executable, "-c", MEASURE, str(size), form]
    said, grown = subprocess.check_output(command, text=True).split()
    assert said == outcome
    assert int(grown) <= CAP
