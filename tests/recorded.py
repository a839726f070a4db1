"""The crew's glove recordings, where they lie beside this checkout."""

from functools import cache

import pytest

from tests.peers import ROOT
from tools.streetfire.gloves.recordings import load


def recorded(name):
    path = ROOT.parent / "shared" / "gloves" / name
    return path if path.exists() else pytest.skip("the glove recordings are not beside this checkout")


@cache
def validation():
    return load(recorded("validation.npz"))
