"""The site's own settings, with a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["MIGHTY_DATA_DIR"] = tempfile.mkdtemp(prefix="mighty-tests-")
atexit.register(shutil.rmtree, os.environ["MIGHTY_DATA_DIR"], ignore_errors=True)
for name in ("MIGHTY_URL", "MIGHTY_DEBUG", "MIGHTY_TIME_ZONE", "DATABASE_URL", "CELERY_BROKER_URL"):
    os.environ.pop(name, None)
for name in ("MIGHTY_SIGN_UP", "MIGHTY_MAIL_URL", "MIGHTY_MAIL_FROM"):
    os.environ.pop(name, None)

from mighty_site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
