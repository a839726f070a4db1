"""The base of every table of settings."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationInfo, field_validator


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    @field_validator("*", mode="before")
    @classmethod
    def _true_is_no_number(cls, value: Any, info: ValidationInfo) -> Any:
        # Python would take `rounds = true` for one round. As text, it fails like any other word.
        if isinstance(value, bool) and cls.model_fields[str(info.field_name)].annotation is not bool:
            return str(value).lower()
        return value


def plain_word(value: object) -> object:
    """Reads "Fire-Eater" as "fire_eater", for settings that are one of a few words."""
    if isinstance(value, str):
        return value.strip().lower().replace("-", "_").replace(" ", "_")
    return value
