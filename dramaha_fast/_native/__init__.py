"""The one door to the C library, with a module for each of its jobs.

Only this package knows C's structs, constants and packed numbers. Its callers pass plain data that
they have already checked.
"""

from .installation import backend as backend
from .installation import get_include as get_include
from .installation import use_backend as use_backend
from .library import allocated as allocated
from .library import expect_success as expect_success
from .library import ffi as ffi
from .library import lib as lib
from .library import pointer as pointer
