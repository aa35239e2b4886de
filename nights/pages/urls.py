from django.urls import path

from nights.pages import results, table_link

urlpatterns = [
    path("c/<str:slug>/nights/", results.nights, name="nights"),
    path("c/<str:slug>/nights/<date:day>/", results.night, name="night-day"),
    path("c/<str:slug>/nights/<date:day>/card.png", results.picture),
    path("n/<str:key>/", table_link.table_link, name="night-table"),
]
