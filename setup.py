"""What pyproject.toml cannot say: the cffi module, the wheel's ABI tag and the shipped header."""

import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithHeader(build_py):
    """Puts the public header where `get_include()` looks, in editable installs too."""

    def run(self) -> None:
        super().run()
        include = Path("." if self.editable_mode else self.build_lib, "dramaha_fast", "include")
        include.mkdir(parents=True, exist_ok=True)
        self.copy_file("csrc/dramaha.h", str(include / "dramaha.h"))


free_threaded = sysconfig.get_config_var("Py_GIL_DISABLED")
setup(
    cffi_modules=["csrc/python/build_binding.py:ffi"],
    cmdclass={"build_py": BuildWithHeader},
    options={} if free_threaded else {"bdist_wheel": {"py_limited_api": "cp311"}},
)
