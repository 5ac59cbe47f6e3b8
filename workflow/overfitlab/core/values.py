"""The kinds of value that a setting can have, as types that pydantic checks."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, create_model


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        validate_default=True,
        serialize_by_alias=True,
    )


def section(name: str, keys: dict[str, Any]) -> Any:
    return create_model(name, __base__=Section, **keys)


@dataclass(frozen=True)
class NoneAs:
    """Reads this word as None."""

    word: str

    def __get_pydantic_core_schema__(self, kind: Any, handler: Any) -> Any:
        read = BeforeValidator(lambda value: None if value == self.word else value)
        return read.__get_pydantic_core_schema__(kind, handler)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return {"anyOf": [handler(schema), {"const": self.word}]}


class OneOrMore:
    """Reads a single item as a list of one."""

    def __get_pydantic_core_schema__(self, kind: Any, handler: Any) -> Any:
        read = BeforeValidator(
            lambda value: [value] if isinstance(value, str | int | float) else value
        )
        return read.__get_pydantic_core_schema__(kind, handler)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return {"anyOf": [several := handler(schema), handler.resolve_ref_schema(several)["items"]]}


def not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def distinct(values: tuple[Any, ...]) -> tuple[Any, ...]:
    if len(set(values)) < len(values):
        raise ValueError("should hold each value once")
    if not values:
        raise ValueError("should hold at least one value")
    return values


type Auto[T] = Annotated[T | None, NoneAs("auto")]
type Maybe[T] = Annotated[T | None, NoneAs("null")]  # on the command line, null arrives as text
type Several[T] = Annotated[tuple[T, ...], OneOrMore()]
type Distinct[T] = Annotated[tuple[T, ...], AfterValidator(distinct)]
NUMBER = BeforeValidator(not_a_flag)
type Count = Annotated[int, Field(ge=1), NUMBER]
type Seed = Annotated[int, Field(ge=0, lt=2**32), NUMBER]
type Penalty = Annotated[float, Field(ge=0, allow_inf_nan=False), NUMBER]
type Rate = Annotated[float, Field(gt=0, allow_inf_nan=False), NUMBER]
type Share = Annotated[float, Field(ge=0, lt=1), NUMBER]
type Text = Annotated[str, Field(min_length=1)]
