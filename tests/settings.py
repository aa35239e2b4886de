"""The site's own settings, with a data folder that is thrown away."""

import atexit
import gc
import os
import shutil
import sys
import tempfile

# Or every server and command that a test starts would compile the whole project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(50_000)  # at Python's 700, the collector keeps walking through Django and the collected tests

for name in list(os.environ):
    if name.startswith(("MIGHTY_", "DATABASE_URL", "CELERY_")) and not name.startswith(
        ("MIGHTY_TEST_", "MIGHTY_REQUIRE_")
    ):
        del os.environ[name]
os.environ["MIGHTY_DATA_DIR"] = tempfile.mkdtemp(prefix="mighty-tests-")
atexit.register(shutil.rmtree, os.environ["MIGHTY_DATA_DIR"], ignore_errors=True)
if "MIGHTY_TEST_POSTGRES" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["MIGHTY_TEST_POSTGRES"]

from mighty_site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test's client would begin by listing every static file
