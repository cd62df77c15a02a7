import os

# After each small product, BLAS's idle threads would spin on the cores of the other test workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
import pytest
from hypothesis import settings
from support import BACKENDS

import dramaha_fast as df
from dramaha_fast._native import use_backend

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(params=BACKENDS)
def backend(request):
    use_backend(request.param)
    yield request.param
    use_backend(BACKENDS[0])


@pytest.fixture(scope="session")
def hands():
    return df.all_hands()


@pytest.fixture
def rng():
    return np.random.default_rng(2026)
