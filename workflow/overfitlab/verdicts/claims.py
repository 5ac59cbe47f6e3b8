"""Reading claims.yaml."""

from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict


class Claim(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    id: str
    section: str
    statement: str
    unit: str = "points"
    published: str | None = None  # as text, since its digits say how exact a match must be
    digest: str | None = None
    replay: str | None = None
    chaotic: bool = False  # the replay would need the author's very arithmetic
    seeds: str | None = None
    higher: str | float | None = None
    lower: str | float | None = None
    alike: tuple[str, str] | None = None
    within: float = 0.0


def load() -> list[Claim]:
    sections = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return [Claim(section=name, **claim) for name, claims in sections.items() for claim in claims]
