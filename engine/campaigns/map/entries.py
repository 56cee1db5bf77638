"""The entries of a map campaign. An army is named by its banner, and a hex as in "C4"."""

from pydantic import NonNegativeFloat

from engine.campaigns.entries import Entry, Text


class Transfer(Entry):
    """Before the campaign begins, put a player whose army allows it in the other team."""

    kind = "transfer"
    player: Text
    team: Text


class Appoint(Entry):
    kind = "captain"
    player: Text


class RaiseArmy(Entry):
    """Give a player another army: of these people, or else of his own."""

    kind = "second-army"
    player: Text
    people: Text = ""


class Begin(Entry):
    """Even the teams, lay the island and roll off."""

    kind = "begin"


class TakeTurnOrder(Entry):
    """The choice of the team that won the roll-off."""

    kind = "order"
    goes_first: bool


class PickCamps(Entry):
    kind = "camps"
    edge: Text


class Deploy(Entry):
    kind = "deploy"
    army: Text
    hex: Text
    by: Text = ""
    """Who places it, if not its own player."""


class Move(Entry):
    """A `path` is each hex entered, or only the last. Without one, the army holds its ground."""

    kind = "move"
    army: Text
    path: tuple[Text, ...] = ()


class EndMoves(Entry):
    """Every army that has not moved holds its ground."""

    kind = "end-moves"


class Pair(Entry):
    kind = "pair"
    army: Text
    enemy: Text


class Agree(Entry):
    """Both players want another scenario. Without one, they go back to the usual battle."""

    kind = "scenario"
    battle: Text
    scenario: Text = ""


class StandIn(Entry):
    kind = "stand-in"
    army: Text
    player: Text


class NoShow(Entry):
    """The players of these armies did not come. Naming none means both."""

    kind = "no-show"
    battle: Text
    absent: tuple[Text, ...] = ()


class TurnUp(Entry):
    """They have come after all."""

    kind = "turn-up"
    battle: Text


class Friendly(Entry):
    kind = "friendly"
    army: Text
    opponent: Text
    """Another army or, if `is_visitor`, anyone's name."""
    is_visitor: bool = False


class Return(Entry):
    """An army that is off the map appears at a camp."""

    kind = "return"
    army: Text
    camp: Text


class Bestow(Entry):
    """Place the honour that has been rolled. With no list, the bearer is any name."""

    kind = "honour"
    army: Text
    bearer: Text = ""
    boon: Text = ""
    """Needed where the dice leave a choice."""


class RollAgain(Entry):
    """Nobody can take the honour, in an army whose list is not kept here."""

    kind = "roll-again"
    army: Text


class TakePrize(Entry):
    """The magic item for a win at a ruin. Without an `item`, it is left there."""

    kind = "prize"
    army: Text
    item: Text = ""
    bearer: Text = ""
    points: NonNegativeFloat | None = None
    """Needed for an item that does not come with the game."""


class EndTurn(Entry):
    kind = "end-turn"


class HandOver(Entry):
    """An army passes to a team-mate."""

    kind = "hand-over"
    army: Text
    player: Text


class DropOut(Entry):
    """A player retires, and this team-mate takes over."""

    kind = "drop-out"
    player: Text
    heir: Text


class Disband(Entry):
    kind = "disband"
    army: Text


class Place(Entry):
    """The umpire puts an army anywhere or, without a hex, sends it back to a camp."""

    kind = "place"
    army: Text
    hex: Text = ""


class SetCamp(Entry):
    """The umpire pitches a team's camp or, without a team, removes one."""

    kind = "camp"
    hex: Text
    team: Text = ""


class GrantHonour(Entry):
    kind = "grant-honour"
    army: Text
    boon: Text
    bearer: Text = ""


class GrantItem(Entry):
    kind = "grant-item"
    army: Text
    item: Text
    bearer: Text
    points: NonNegativeFloat | None = None


class TakeAway(Entry):
    """The umpire removes a won item, or the honour of a bearer."""

    kind = "take-away"
    army: Text
    name: Text


class SetFallen(Entry):
    """The umpire marks a player's special character as gone, or brings him back."""

    kind = "fallen"
    player: Text
    character: Text
    is_gone: bool = True
