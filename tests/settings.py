"""The site's own settings, with a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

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
