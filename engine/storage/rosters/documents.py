"""Zips, XML and JSON from strangers, opened within the limits."""

import io
import json
import lzma
import math
import re
import zipfile
import zlib
from dataclasses import dataclass
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from engine.errors import BadInput
from engine.storage.rosters import bounds
from engine.storage.rosters.words import amount_in, tidy

TEXT = "$text"
LIST_ENDINGS = (".ros", ".json", ".cat", ".gst", ".xml", ".csv", ".txt")
COMMENT_LINE = re.compile(r"(?m)^[ \t]*(?://.*|/\*.*\*/[ \t]*$)")
OFFICE_ENTRIES = {"[Content_Types].xml", "mimetype"}
ZIP_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, OverflowError, RuntimeError, ValueError),
)


@dataclass(frozen=True)
class Node:
    """A JSON object or an XML element. What is missing or of the wrong kind reads as empty."""

    fields: dict[str, object]

    def text(self, *keys: str) -> str:
        """The first of the keys that has any."""
        values = (self.fields.get(key) for key in keys)
        texts = (tidy(str(value)) for value in values if isinstance(value, str | int | float))
        return next(filter(None, texts), "")

    def number(self, key: str) -> float | None:
        if isinstance(self.fields.get(key), bool) or self.text(key) in ("", "-"):
            return None
        try:
            number = float(self.text(key))
        except ValueError:
            number = math.nan if (amount := amount_in(self.text(key))) is None else amount
        if not math.isfinite(number):
            raise BadInput(f"its '{key}' is {self.text(key)}, which is not a number.")
        bounds.check_most("points or models in one figure", abs(number), bounds.MOST_POINTS)
        return number

    def is_set(self, key: str) -> bool:
        return self.text(key).casefold() in ("true", "1")

    def child(self, key: str) -> "Node":
        value = self.fields.get(key)
        return Node(value if isinstance(value, dict) else {})

    def each(self, key: str) -> list["Node"]:
        return nodes_in(self.fields.get(key))


def nodes_in(value: object) -> list[Node]:
    items = value if isinstance(value, list) else []
    return [Node(item) for item in items if isinstance(item, dict)]


def unzip(raw: bytes) -> bytes:
    """The one list in a zip, read in memory."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            entry = _list_among(archive.infolist())
            bounds.check_size(entry.file_size, bounds.LARGEST_UNPACKED, "unpacks to")
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadInput("it is zipped in an unusual way. Unpack it first.")
            with archive.open(entry) as file:
                return file.read(bounds.LARGEST_UNPACKED)
    except ZIP_FAULTS:
        raise BadInput("it is a zip file that is damaged, cut short or locked.") from None


def _list_among(entries: list[zipfile.ZipInfo]) -> zipfile.ZipInfo:
    if any(entry.filename in OFFICE_ENTRIES for entry in entries):
        raise BadInput("it is an office document. Save it as CSV or plain text, and import that.")
    files = [e for e in entries if e.file_size and not e.filename.startswith("__MACOSX")]
    for ending in (*LIST_ENDINGS, ""):
        match [entry for entry in files if entry.filename.lower().endswith(ending)]:
            case [only]:
                return only
            case [_, *_] as several:
                raise BadInput(f"it is a zip of {len(several)} files. Unpack it and import one.")
    raise BadInput("it is a zip file with nothing in it.")


def read_json(text: str) -> object:
    bounds.check_most("elements", text.count("{") + text.count("["), bounds.MOST_ELEMENTS)
    try:
        document: object = json.loads(COMMENT_LINE.sub("", text))
    except RecursionError:
        raise BadInput(bounds.TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise BadInput(f"line {error.lineno} is not valid JSON ({error.msg}).") from None
    except ValueError:
        raise BadInput("it holds a number that is far too long.") from None
    level = [document]
    for _ in range(bounds.DEEPEST_NESTING):
        level = [v for node in level for v in _held_by(node) if isinstance(v, dict | list)]
    if level:
        raise BadInput(bounds.TOO_DEEP)
    return document


def _held_by(node: object) -> list[object]:
    if isinstance(node, dict):
        return list(node.values())
    return node if isinstance(node, list) else []


class _Tree:
    """Builds XML in the shape of New Recruit's JSON, where a container is a plain list."""

    def __init__(self, elements: int) -> None:
        self.elements = elements
        self.open: list[tuple[dict[str, object], list[object], list[str]]] = []
        self.root = Node({})

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self.open and (root := tag.rpartition("}")[2]) != "roster":
            raise BadInput(not_a_roster(root, tidy(attributes.get("name", ""))))
        bounds.check_most("elements", self.elements, bounds.MOST_ELEMENTS)
        if len(self.open) >= bounds.DEEPEST_NESTING:
            raise BadInput(bounds.TOO_DEEP)
        self.open.append((dict(attributes), [], []))

    def data(self, text: str) -> None:
        self.open[-1][2].append(text)

    def end(self, tag: str) -> None:
        fields, children, text = self.open.pop()
        fields[TEXT] = "".join(text).strip()
        if self.open:
            self.open[-1][0][tag.rpartition("}")[2]] = children or fields[TEXT]
            self.open[-1][1].append(fields)
        else:
            self.root = Node(fields)


def not_a_roster(kind: str, name: str) -> str:
    if kind in ("catalogue", "gameSystem"):
        what = "catalogue" if kind == "catalogue" else "game system"
        return (
            f"it is the BattleScribe {what} '{name}', which is data and not an army. "
            "Build a roster from it, and import that."
        )
    if kind.casefold() == "html":
        return "it is a web page. Import the roster itself, or paste its text."
    return f"it is XML for '{tidy(kind)}', not a roster."


def read_roster_xml(text: str) -> Node:
    """The text is already decoded, so its own word on its encoding is dropped."""
    tree = _Tree(text.count("<") - text.count("</"))
    parser = DefusedXMLParser(target=tree)
    try:
        parser.feed(re.sub(r"^<\?xml[^>]*>", "", text))
        parser.close()
    except DefusedXmlException:
        raise BadInput("it declares XML entities, which are never expanded.") from None
    except ParseError as error:
        cause = str(error).partition(":")[0]
        raise BadInput(f"line {error.position[0]} is not valid XML ({cause}).") from None
    return tree.root
