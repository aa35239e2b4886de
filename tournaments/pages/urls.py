from django.urls import include, path

urlpatterns = [
    path("", include("tournaments.pages.setup_urls")),
    path("", include("tournaments.pages.director_urls")),
    path("", include("tournaments.pages.public_urls")),
]
