from django.urls import include, path
from django.views.decorators.http import require_safe
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from leaderboards.pages.account import delete_account
from mighty_site import errors, views

_api_reference = SpectacularSwaggerSplitView.as_view(url_name="schema", template_name="site/api.html")

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz),
    path("preferences/", views.preferences, name="preferences"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker),
    path("account/delete/", delete_account, name="delete-account"),
    path("", include("scoring.pages.urls")),
    path("", include("clubs.pages.urls")),
    path("", include("leaderboards.pages.urls")),
    path("", include("tournaments.pages.urls")),
    path("api/v1/", include("tournaments.api.urls")),
    path("", include("spreadsheets.pages.urls")),
    path("api/v1/", include("spreadsheets.api.urls")),
    path("api/v1/", include("scoring.api.urls")),
    path("api/v1/", include("clubs.api.urls")),
    path("api/v1/", include("leaderboards.api.urls")),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/v1/docs/", require_safe(_api_reference), name="api-docs"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
