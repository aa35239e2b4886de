from common.tabular.writing import file_paths
from spreadsheets.api import exports

urlpatterns = [
    *file_paths("clubs/<str:slug>/deals", exports.ClubDeals.as_view()),
    *file_paths("clubs/<str:slug>/players/<id:player_id>/deals", exports.PlayerDeals.as_view()),
]
