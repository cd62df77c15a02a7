"""The one door to the C library, with a module for each of its jobs.

Only this package knows C's structs, constants and packed numbers. Its callers pass plain data that
they have already checked.
"""

from .installation import backend as backend
from .installation import get_include as get_include
from .installation import usable_backends as usable_backends
from .installation import use_backend as use_backend
