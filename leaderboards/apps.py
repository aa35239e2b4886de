from django.apps import AppConfig

from scoring.signals import game_changed


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from leaderboards import ratings  # noqa: PLC0415 - models cannot be imported any sooner

        game_changed.connect(ratings.game_changed)
