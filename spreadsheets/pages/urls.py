from django.urls import include, path

urlpatterns = [
    path("", include("spreadsheets.pages.import_urls")),
    path("", include("spreadsheets.pages.export_urls")),
]
