"""The site's own settings, with the URLs that `benchmarks.bare` needs."""

from mighty_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.bare_urls"
