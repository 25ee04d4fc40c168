"""The label schemes of strict mode, and the entities that they find."""

import enum
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any, ClassVar

from .. import _bridge
from . import _labels
from ._faults import raise_at

__all__ = ["BILOU", "IOB1", "IOB2", "IOBES", "IOE1", "IOE2"]
__all__ += ["Entities", "Entity", "Prefix", "Token", "Tokens", "auto_detect"]


class Prefix(enum.Flag):
    """A label's letter. seqeval's messages show these numbers."""

    I, O, B, E, S, U, L = 1, 2, 4, 8, 16, 32, 64  # noqa: E741
    ANY = 127


def _letters(letters: str) -> Prefix:
    return reduce(or_, (Prefix[letter] for letter in letters))


class Token:
    """One label, taken apart. Each scheme is a subclass, whose rules are in the core."""

    allowed_prefix: ClassVar[Prefix] = Prefix.ANY

    def __init__(self, token: str, suffix: bool = False, delimiter: str = "-") -> None:
        self.token = token
        self.prefix = Prefix[token[-1 if suffix else 0]]
        self.tag = (token[:-1] if suffix else token[1:]).strip(delimiter) or "_"

    def __repr__(self) -> str:
        return self.token

    def is_valid(self) -> bool:
        """Raises ValueError unless the scheme has this label's letter."""
        if self.prefix in self.allowed_prefix:
            return True
        allowed = str(self.allowed_prefix).removeprefix("Prefix.")
        raise ValueError(f"Invalid token is found: {self.token}. Allowed prefixes are: {allowed}.")

    def is_start(self, prev: "Token") -> bool:
        """Whether an entity opens here."""
        return self._after(prev)["Start"]

    def is_inside(self, prev: "Token") -> bool:
        """Whether an entity goes on through here."""
        return self._after(prev)["Inside"]

    def is_end(self, prev: "Token") -> bool:
        """Whether an entity closes with the previous label."""
        return self._after(prev)["End"]

    def _after(self, prev: "Token") -> dict[str, bool]:
        pair = {"letters": f"{prev.prefix.name}{self.prefix.name}", "same": prev.tag == self.tag}
        return _bridge.ask(_bridge.request("between", scheme=own_scheme(type(self)).__name__, **pair))


class IOB1(Token):
    """I for every token, and B where an entity follows another of its type."""

    allowed_prefix = _letters("IOB")


class IOB2(Token):
    """B for an entity's first token, and I for the rest."""

    allowed_prefix = _letters("IOB")


class IOE1(Token):
    """I for every token, and E where another entity of the type follows."""

    allowed_prefix = _letters("IOE")


class IOE2(Token):
    """E for an entity's last token, and I for the rest."""

    allowed_prefix = _letters("IOE")


class IOBES(Token):
    """B, I and E for the first, inner and last tokens, and S for an entity of one."""

    allowed_prefix = _letters("IOBES")


class BILOU(Token):
    """B, I and L for the first, inner and last tokens, and U for an entity of one."""

    allowed_prefix = _letters("BILOU")


SCHEMES = {scheme.__name__: scheme for scheme in Token.__subclasses__()}


def is_scheme(candidate: Any) -> bool:
    """The real seqeval's schemes count too, for a script in which only one import was changed."""
    return issubclass(candidate, Token) or any(base.__module__ == "seqeval.scheme" for base in candidate.__mro__)


def own_scheme(scheme: Any) -> type[Token]:
    """Returns the one of the six that a scheme is, or is derived from unchanged."""
    if not callable(scheme):
        raise TypeError(f"{type(scheme).__name__!r} object is not callable")
    for base in getattr(scheme, "__mro__", ()):
        if base.__module__ in (__name__, "seqeval.scheme") and base.__name__ in SCHEMES:
            return SCHEMES[base.__name__]
        if any(not name.startswith("__") for name in vars(base)):
            break
    raise TypeError(f"{scheme!r} has rules of its own, and nerprobe knows only those of {', '.join(SCHEMES)}")


@dataclass(unsafe_hash=True, repr=False)
class Entity:
    """An entity in strict mode. Its end is the position after its last token."""

    sent_id: int | None
    start: int
    end: int
    tag: str

    def __repr__(self) -> str:
        return "({}, {}, {}, {})".format(*self.to_tuple())

    def to_tuple(self) -> tuple[int | None, str, int, int]:
        return self.sent_id, self.tag, self.start, self.end


class Entities:
    """The entities of some sentences, as a list for each."""

    def __init__(
        self, sequences: Iterable[Iterable[str]], scheme: type[Token], suffix: bool = False, delimiter: str = "-"
    ) -> None:
        sentences = [list(labels) for labels in sequences]
        self.entities: list[list[Entity]] = [[] for _ in sentences]
        if not sentences:
            return
        own = own_scheme(scheme)
        reply = _labels.ask("entities", sentences, scheme=own.__name__, suffix=suffix, delimiter=delimiter)
        raise_at(reply, "sequences", sentences, lambda label: own(label, suffix, delimiter).is_valid())
        for tag, sentence, start, end in reply["entities"]:
            self.entities[sentence].append(Entity(sentence, start, end, tag))

    def filter(self, tag_name: str) -> set[Entity]:
        """Returns the entities of one type."""
        return {entity for sentence in self.entities for entity in sentence if entity.tag == tag_name}

    @property
    def unique_tags(self) -> set[str]:
        """The types that occur."""
        return {entity.tag for sentence in self.entities for entity in sentence}


class Tokens:
    """One sentence's labels."""

    def __init__(
        self,
        tokens: Iterable[str],
        scheme: type[Token],
        suffix: bool = False,
        delimiter: str = "-",
        sent_id: int | None = None,
    ) -> None:
        self.tokens = [scheme(token, suffix, delimiter) for token in tokens]
        self.sent_id = sent_id
        self._reading = scheme, suffix, delimiter

    @property
    def entities(self) -> list[Entity]:
        """Its entities, from left to right."""
        (found,) = Entities([[token.token for token in self.tokens]], *self._reading).entities
        return [Entity(self.sent_id, entity.start, entity.end, entity.tag) for entity in found]


def auto_detect(sequences: Iterable[Iterable[str]], suffix: bool = False, delimiter: str = "-") -> type[Token]:
    """Tells IOB2, IOE2, IOBES and BILOU apart by their letters, and raises ValueError for any other set of them."""

    def read(label: str) -> None:
        if label[-1 if suffix else 0] not in Prefix.__members__:
            raise ValueError(f"This scheme is not supported: {label}")

    sentences = [labels if type(labels) is list else list(labels) for labels in sequences]
    reply = _labels.ask("detect", sentences, suffix=suffix, delimiter=delimiter)
    raise_at(reply, "sequences", sentences, read)
    if not reply["scheme"]:
        raise ValueError(f"This scheme is not supported: { ({Prefix[letter] for letter in reply['letters']}) }")
    return SCHEMES[reply["scheme"]]
