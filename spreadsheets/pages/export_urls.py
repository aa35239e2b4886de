from common.tabular.writing import file_paths
from spreadsheets.pages import exports

urlpatterns = [
    *file_paths("c/<str:slug>/deals", exports.deals, "club-deals"),
    *file_paths("c/<str:slug>/players/<id:player_id>/deals", exports.deals, "player-deals"),
]
