"""What the map campaign's screens call things."""

from collections.abc import Sequence

from engine.campaigns.map.claims import AGAIN, NOTHING
from engine.campaigns.map.hexes import Hex
from engine.campaigns.map.questions import HOLD
from engine.campaigns.map.reach import MOVEMENT, Route
from engine.campaigns.map.standings import record
from engine.campaigns.map.state import Banner, Meeting, War
from engine.campaigns.questions import Choose, Question
from engine.campaigns.register import DRAW, outcome_of
from engine.core.words import listed
from engine.ui.screens.campaigns import face

PLACINGS = ("deploy", "move", "return")
ANSWERS = {
    "order": "Go {}",
    "camps": "Take the {} camps",
    "deploy": "Deploy at {}",
    "move": "March to {}",
    "return": "Return to {}",
    "pair": "Pair {}",
    "friendly": "Play {}",
    "result": "{} won",
}
BUTTONS = {
    "begin": "Begin the campaign",
    "end-moves": "End the moves",
    "end-turn": "End the turn",
    "turn-up": "They have come",
}
ERRANDS = {
    **face.ERRANDS,
    "begin": "begin the campaign",
    "order": "go first or second",
    "camps": "pick the camps",
    "deploy": "deploy",
    "move": "move",
    "end-moves": "end the moves",
    "pair": "pair the armies at {}",
    "honour": "place an honour",
    "prize": "take a ruin's prize",
    "return": "choose a camp",
    "friendly": "play a friendly",
    "turn-up": "say if they come late",
    "end-turn": "end the turn",
}
DECLINED = {
    ("move", HOLD): "Hold its ground",
    ("honour", AGAIN): "Roll again",
    ("prize", NOTHING): "Leave it",
    ("result", DRAW): "It was a draw",
}


def topic_of(question: Question) -> str:
    """Without the hex, or the number of a player's army."""
    return question.topic if question.topic in BUTTONS else question.topic.split("-")[0]


def errand(question: Question) -> str:
    return ERRANDS[topic_of(question)].format(question.topic.partition("-")[2].upper())


def answer_label(question: Choose, keys: Sequence[str]) -> str:
    topic = topic_of(question)
    if not keys:
        return BUTTONS.get(topic, "Choose first")
    return DECLINED.get((topic, keys[0])) or ANSWERS.get(topic, "Take {}").format(keys[0])


def about_hex(war: War, place: Hex) -> str:
    parts = [f"{place}: {war.island.ground[place]}"]
    parts += ["a ruin, where a win gives a magic item"] * (place in war.island.ruins)
    parts += [f"{war.camps[place]}'s camp"] if place in war.camps else []
    parts += [f"the ashes of {war.burnt[place]}'s camp"] if place in war.burnt else []
    return ", ".join(parts)


def about_route(war: War, banner: Banner, route: Route) -> str:
    """What putting the banner there would do."""
    place = route.path[-1]
    if banner.hex is None:
        return f"{'Return to' if war.turn else 'Deploy at'} {place}"
    parts = [f"{place} costs {route.cost} of {MOVEMENT}"]
    parts += [f"burns the camp at {camp}" for camp in route.burns]
    if enemies := [each.name for each in war.armies_at(place, banner.team.enemy)]:
        foes = listed(enemies, "or") if len(enemies) < 3 else f"one of {len(enemies)} enemies"
        bound = sum(friend.must_fight for friend in war.armies_at(place, banner.team))
        if route.must_fight or bound < len(enemies):
            parts.append(f"{'must' if route.must_fight else 'may'} fight {foes}")
        else:
            parts.append("no enemy is left to fight")
    return " · ".join(parts)


def about_army(war: War, banner: Banner) -> str:
    parts = [banner.people.name]
    parts += [f"led by {banner.player}"] * (banner.player != banner.name)
    parts += ["the computer"] * war.players[banner.player].is_computer
    return " · ".join(parts)


def fortunes(war: War, banner: Banner) -> str:
    won, drawn, lost = record(war, banner.name)
    where = f"At {banner.hex}" if banner.hex else "Off the map"
    return f"{where} · won {won}, drawn {drawn}, lost {lost}"


def state_of(war: War, meeting: Meeting) -> str:
    if (battle := war.battles[meeting.id]).result is not None:
        return outcome_of(battle)
    parts = [f"Nobody came for {listed(meeting.absent)}" if meeting.absent else "To be fought"]
    parts += [f"{mate} stands in for {army}" for army, mate in meeting.stand_ins.items()]
    return " · ".join(parts)
