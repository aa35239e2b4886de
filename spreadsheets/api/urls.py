from django.urls import include, path

urlpatterns = [
    path("", include("spreadsheets.api.import_urls")),
    path("", include("spreadsheets.api.export_urls")),
]
