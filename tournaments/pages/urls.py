from django.urls import include, path

urlpatterns = [
    path("", include("tournaments.pages.setup_urls")),
]
