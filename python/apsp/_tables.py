"""Tables beside a graph. The library reads them, from a file or from a DataFrame's columns."""

from __future__ import annotations

import os
import sys
from collections.abc import Hashable
from contextlib import suppress
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._amounts import as_decimals
from ._options import Options, text


class Role(IntEnum):
    """The values of given_role."""

    NODES = 0
    PAIRS = 1
    AMOUNTS = 2
    VERTICES = 3
    PLACES = 4
    LINKS = 5
    TURNS = 6
    COORDINATES = 7


def is_pandas(given: object, kind: str) -> bool:
    return isinstance(given, getattr(sys.modules.get("pandas"), kind, ()))


def column_of(name: Hashable, values: Any) -> _native.TableColumn:
    """The usual numbers stay where they are. What is no plain number goes as its distinct words."""
    label = "" if name is None else str(name)
    if is_pandas(values, "RangeIndex") and (values.start, values.step) == (0, 1):
        return label, None, None
    if is_plain_integer(values.dtype) or values.dtype == np.float64:
        kind = np.float64 if values.dtype.kind == "f" else np.int64
        return label, np.require(values.to_numpy(), kind, "A"), None
    if values.dtype.kind == "f":
        return label, decimals_of(values), None
    return label, *distinct_words(values)


def is_plain_integer(dtype: object) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "iu" and np.can_cast(dtype, np.int64)


def decimals_of(column: Any) -> NDArray[np.float64]:
    """A column of floats, with NaN for its gaps."""
    plain = getattr(column.dtype, "numpy_dtype", None)
    return as_decimals(column.to_numpy(plain, na_value=np.nan), str(column.name))


def distinct_words(column: Any) -> tuple[NDArray[np.int64], tuple[str, ...]]:
    """Each cell's index among the words; -1 for a gap."""
    try:
        codes, words = column.factorize()
    except (TypeError, NotImplementedError):  # lists, as OSMnx leaves, cannot be hashed
        codes, words = column.astype(object).map(str, na_action="ignore").factorize()
    return np.array(codes, np.int64), tuple(
        str(word).replace("\0", "\ufffd") for word in np.asarray(words)
    )


def is_table(given: Any, amount: Hashable | None = None) -> bool:
    found = isinstance(given, str | bytes | os.PathLike) or is_pandas(given, "DataFrame")
    if amount is not None and not found:
        raise ValueError("amount applies only to a file or a DataFrame")
    return found


def series_as_frame(given: Any, levels: int) -> Any:
    """A Series by so many labels, as a table of their amounts. A table without rows lists nothing,
    as an empty mapping does. Anything else stays as it is."""
    if is_pandas(given, "Series") and given.index.nlevels == levels:
        given = given.to_frame("amount")
    return {} if is_pandas(given, "DataFrame") and len(given) == 0 else given


def table_of(
    given: Any, text_fault: str | None, options: Options, amount: Hashable | None = None
) -> _native.Table:
    """A path; or what `to_csv` would write, the index first. Sets the option "amount"."""
    options["amount"] = text(amount)
    if text_fault:
        raise ValueError(f"a table holds labels as text: {text_fault}")
    if not is_pandas(given, "DataFrame"):
        with suppress(NotADirectoryError):  # an archive's member
            os.stat(given)  # for Python's own FileNotFoundError
        return os.fsencode(given)
    while given.columns.nlevels > 1 and len(given.columns.unique(0)) == 1:
        given = given.droplevel(0, axis=1)  # a pivot without values= has the amount's name on top
    names, side = list(given.columns), list(given.index.names)
    if given.empty:
        raise ValueError("the DataFrame is empty")
    was_reset = is_pandas(given.index, "RangeIndex") and isinstance(names[0], str)
    if side == [None] and given.columns.name is not None and not was_reset:
        # A pivot's corner may name either axis.
        side = [f"\\{given.columns.name}"]
    side = [None if name in names else name for name in side]
    number = names.index(amount) + 1 if amount in names else amount
    if isinstance(number, int):  # the library counts the index too
        options["amount"] = text(len(side) + number)
    levels = map(given.index.get_level_values, range(len(side)))
    return tuple(column_of(*named) for named in (*zip(side, levels, strict=True), *given.items()))
