"""Self-contained HTML pages. Each template in `assets/pages/` extends `page.html`."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from assets import ASSETS
from engine.storage.writing import write_atomically

TEMPLATES = ASSETS / "pages"
MINUS = "−"


def percent(share: float, places: int = 0) -> str:
    return f"{number(100 * share, places)}%"


def number(value: float, places: int = 0) -> str:
    return f"{value:z,.{places}f}".replace("-", MINUS)


def signed(value: float, places: int = 0) -> str:
    return f"+{number(value, places)}" if round(value, places) > 0 else number(value, places)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"percent": percent, "number": number, "signed": signed}
    return templates


def render_page(template: str, title: str, **values: object) -> str:
    """Every value is escaped, so users' text stays text."""
    return _templates().get_template(template).render(title=title, **values)


def write_page(path: Path, template: str, title: str, **values: object) -> None:
    write_atomically(path, render_page(template, title, **values).encode(errors="replace"))
