"""What each word means at a club: a table's commands, and the club's own in place of some."""

from engine.club.commands import door, members, results, running
from engine.club.commands.command import ClubCommand
from engine.table import commands

COMMANDS = commands.COMMANDS | {
    command.word: command
    for module in (running, door, members, results)
    for command in vars(module).values()
    if isinstance(command, ClubCommand)
}
