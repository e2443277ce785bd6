"""The cards of the games that can be chosen."""

from kivy.properties import ObjectProperty
from kivy.uix.boxlayout import BoxLayout


class GameCard(BoxLayout):
    view = ObjectProperty(None, rebind=True)


class GameCards(BoxLayout):
    games = ObjectProperty(())

    def on_games(self, *__: object) -> None:
        self.clear_widgets()
        for game in self.games:
            self.add_widget(GameCard(view=game))
