"""What a campaign's file holds: its terms and its journal. All else is worked out on opening."""

from typing import Any

from pydantic import TypeAdapter, ValidationError

from engine.campaigns.dice import Kept, Throw
from engine.campaigns.entries import Text
from engine.campaigns.journal import Campaign, Line, Struck
from engine.campaigns.kind import CampaignKind
from engine.campaigns.kinds import KINDS
from engine.campaigns.terms import Charter
from engine.core.options import OptionValue
from engine.errors import BadInput
from engine.storage.formats import FORMAT
from engine.storage.problems import first_problem
from engine.storage.save_format import Unusable, read_document, validated
from engine.table.data import Data

MARKER = "bridgehead-campaign"


class SavedLine(Data):
    kind: str
    entry: dict[str, Any]
    dice: tuple[Throw, ...] = ()
    struck: Struck | None = None


class CampaignFile(Data):
    kind: str
    format: int
    campaign: str
    title: Text
    seed: int
    options: dict[str, OptionValue]
    terms: dict[str, Any]
    journal: tuple[SavedLine, ...]


_CAMPAIGN_FILE = TypeAdapter(CampaignFile)


def encode(campaign: Campaign[Any]) -> bytes:
    charter = campaign.state.charter
    saved = CampaignFile(
        kind=MARKER,
        format=FORMAT,
        campaign=campaign.kind.id,
        title=charter.title,
        seed=charter.seed,
        options=charter.options,
        terms=charter.terms.model_dump(mode="json"),
        journal=tuple(map(_saved, campaign.lines)),
    )
    return saved.model_dump_json(exclude_defaults=True).encode() + b"\n"


def _saved(line: Line) -> SavedLine:
    fields = line.entry.model_dump(mode="json", exclude_defaults=True)
    return SavedLine(kind=line.entry.kind, entry=fields, dice=line.throws, struck=line.struck)


def read_campaign_file(raw: bytes) -> CampaignFile:
    return validated(_CAMPAIGN_FILE, read_document(raw, MARKER, "campaign"))


def decode_campaign(raw: bytes) -> Campaign[Any]:
    saved = read_campaign_file(raw)
    if (kind := KINDS.get(saved.campaign)) is None:
        raise Unusable(f"is damaged: there is no kind of campaign called '{saved.campaign}'")
    terms = validated(TypeAdapter(kind.terms), saved.terms)
    try:
        options = kind.usual_terms().read_options(saved.options)
    except BadInput as error:
        raise Unusable(f"is damaged: {str(error).rstrip('.')}") from None
    campaign = Campaign(kind, kind.begin(Charter(saved.title, saved.seed, options, terms)))
    for number, written in enumerate(saved.journal, start=1):
        line = _line(kind, number, written)
        try:
            campaign = campaign.reading(line, Kept(line.throws))
        except BadInput as refusal:
            raise Unusable(f"is damaged: entry {number} breaks the rules. {refusal}") from None
    return campaign


def _line(kind: CampaignKind[Any], number: int, written: SavedLine) -> Line:
    for form in kind.rules:
        if form.kind == written.kind:
            try:
                return Line(
                    number, form.model_validate(written.entry), written.dice, written.struck
                )
            except ValidationError as error:
                problem = first_problem(error, written.entry).text
                raise Unusable(f"is damaged: entry {number}, {problem}") from None
    raise Unusable(f"is damaged: entry {number} is of no known kind ('{written.kind}')")
