"""What the routes work with."""

from wapoker.photos.errands import Errands
from wapoker.tables.keeper import Keeper
from wapoker.web.showing import Shower


class Site:
    def __init__(self, keeper: Keeper) -> None:
        self.keeper = keeper
        self.settings = keeper.settings
        self.shower = Shower(keeper)
        self.photos = Errands(keeper)
