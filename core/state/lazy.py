"""A large collection, such as the notes, that costs a command only the entries that it touches."""

from collections.abc import Iterator, MutableMapping
from typing import Any, TypeVar, get_args

from pydantic_core import CoreSchema, core_schema

from adrenatray.core.model import Model
from adrenatray.core.state.changes import Json, diff

M = TypeVar("M", bound=Model)
LEFT_OUT = object()  # the context of a dump that fills these in afterwards


class LazyDict(MutableMapping[str, M]):
    """Entries stay as the JSON that was stored until they are asked for. That JSON is shared, and never changed."""

    def __init__(self, model: type[M], stored: Json | None = None) -> None:
        self._model = model
        self._stored = {} if stored is None else stored
        self.as_loaded = self._stored
        self._opened: dict[str, M] = {}

    def __getitem__(self, key: str) -> M:
        if key not in self._opened:
            self._opened[key] = self._model.model_validate(self._stored[key])
        return self._opened[key]

    def __setitem__(self, key: str, entry: M) -> None:
        self._stored = self._stored | {key: entry.model_dump(mode="json")}
        self._opened[key] = entry

    def __delitem__(self, key: str) -> None:
        self._stored = dict(self._stored)
        del self._stored[key]
        self._opened.pop(key, None)

    def __contains__(self, key: object) -> bool:
        return key in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __reversed__(self) -> Iterator[str]:
        return reversed(self._stored)

    def __len__(self) -> int:
        return len(self._stored)

    def peek(self, field: str) -> dict[str, Any]:
        """One field of every entry, by key, without opening any. It is JSON unless the entry is open already."""
        return {
            key: getattr(self._opened[key], field) if key in self._opened else stored[field]
            for key, stored in self._stored.items()
        }

    def stored(self) -> Json:
        """The very same object if nothing has changed, which is how a comparison passes over it."""
        for key, entry in self._opened.items():
            now = entry.model_dump(mode="json")
            if diff(self._stored[key], now, (key,)):  # which, unlike `!=`, minds the order of keys
                self._model.model_validate(now)  # what is stored must open again
                self._stored = self._stored | {key: now}
        return self._stored

    @classmethod
    def __get_pydantic_core_schema__(cls, annotation: Any, _: Any) -> CoreSchema:
        (model,) = get_args(annotation)

        def read(value: object) -> LazyDict[M]:
            if isinstance(value, LazyDict):
                return value
            if not isinstance(value, dict):
                raise ValueError("is not a collection")
            return cls(model, value)

        def write(value: LazyDict[M], info: core_schema.SerializationInfo) -> Json:
            return {} if info.context is LEFT_OUT else value.stored()

        serializer = core_schema.plain_serializer_function_ser_schema(write, info_arg=True)
        return core_schema.no_info_plain_validator_function(read, serialization=serializer)


def lazy_fields(model: Model) -> dict[str, LazyDict[Any]]:
    return {name: value for name, value in vars(model).items() if type(value) is LazyDict}


def dump_sharing(model: Model, inner: str) -> Json:
    """As JSON. Pydantic would copy the lazy fields, its own and those of its field `inner`, so they go in after."""
    stored = model.model_dump(mode="json", context=LEFT_OUT)
    for owner, into in ((model, stored), (getattr(model, inner), stored[inner])):
        into.update({name: lazy.stored() for name, lazy in lazy_fields(owner).items()})
    return stored
