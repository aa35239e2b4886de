from django.urls import URLPattern, URLResolver, include, path

from common.tabular.writing import file_paths
from series.pages import joining, public, setup

_in_a_club = [
    path("new/", setup.new_series, name="new-series"),
    path("<id:id>/", setup.overview, name="series-overview"),
    path("<id:id>/settings/", setup.settings, name="series-settings"),
    path("<id:id>/delete/", setup.delete, name="delete-series"),
    path("<id:id>/people/", joining.people, name="series-people"),
    path("<id:id>/people/<id:entry_id>/", joining.person, name="series-person"),
    path("<id:id>/universities/", joining.universities, name="series-universities"),
    path("<id:id>/decisions/<id:decision_id>/undo/", joining.undo, name="series-undo"),
]

_public = [
    path("", public.page, name="series"),
    path("card.png", public.picture),
    *file_paths("standings", public.export, "series"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("c/<str:slug>/series/", include(_in_a_club)),
    path("s/<str:key>/", include(_public)),
]
