"""The base class of all that is read from a file."""

from pydantic import BaseModel, ConfigDict

STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)


class Data(BaseModel):
    """Immutable, and refuses unknown keys by name."""

    model_config = ConfigDict(**STRICT, frozen=True)
