"""The base class of all that is read from a file."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict

STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("should not be blank")
    return text


Name = Annotated[str, AfterValidator(_not_blank)]
"""What something is listed by."""


class Data(BaseModel):
    """Immutable, and refuses unknown keys by name. Its validator is built when first used."""

    model_config = ConfigDict(**STRICT, frozen=True, defer_build=True)
