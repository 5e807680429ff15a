"""Builds the optional compiled core. Everything else is in pyproject.toml."""

import sys
from glob import glob

from setuptools import Extension, setup

core = Extension(
    "plank._core",
    sources=sorted(glob("core/*.c")),
    depends=sorted(glob("core/*.h")),
    # Calls between the files are direct when other libraries cannot replace the functions.
    extra_compile_args=[] if sys.platform == "win32" else ["-fvisibility=hidden"],
    optional=True,  # Without a compiler, the install goes on and plank uses Python instead.
)

setup(ext_modules=[core])
