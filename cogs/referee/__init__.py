"""/referee: the campaign."""

from cogs.referee import keeping, settings, world
from cogs.referee.group import referee

COMMANDS = [referee]
CLICKS = settings.CLICKS | world.CLICKS | keeping.CLICKS
