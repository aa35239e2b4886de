from django.urls import include, path

from leaderboards.pages.account import delete_account
from mighty_site import api_reference, errors, views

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
    path("api/v1/schema/", api_reference.document, name="schema"),
    path("api/v1/docs/", api_reference.page, name="api-docs"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
