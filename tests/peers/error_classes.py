"""Ortmann's (2022) classes of error, counted apart from the Go core. Her tool, FairEval, is not packaged."""

from collections import Counter
from dataclasses import dataclass, field

CLASSES = ["tp", "fp", "fn", "le", "bes", "bel", "beo", "lbe"]


@dataclass
class Entity:
    type: str
    tokens: range
    matched: bool = False
    unshared: set[int] = field(init=False)

    def __post_init__(self) -> None:
        self.unshared = set(self.tokens)


def count(gold: list[Entity], predicted: list[Entity]) -> Counter[str]:
    """Counts one sentence of flat entities."""
    counts: Counter[str] = Counter()
    by_tokens = {entity.tokens: entity for entity in predicted}
    for entity in gold:
        if twin := by_tokens.pop(entity.tokens, None):
            counts["tp" if twin.type == entity.type else "le"] += 1
    taken = {entity.tokens for entity in predicted} - set(by_tokens)
    gold = sorted((entity for entity in gold if entity.tokens not in taken), key=lambda entity: len(entity.tokens))
    predicted = sorted(by_tokens.values(), key=lambda entity: len(entity.tokens))
    for same_type in True, False:
        for seekers, others, matched in (gold, predicted, False), (gold, predicted, True), (predicted, gold, True):
            for seeker in seekers:
                partners = [o for o in others if o.matched == matched and (o.type == seeker.type) == same_type]
                if not seeker.matched and (partner := take_best(seeker, partners)):
                    pair = (seeker, partner) if seekers is gold else (partner, seeker)
                    counts[boundary_class(*pair) if same_type else "lbe"] += 1
    counts["fn"] = sum(not entity.matched for entity in gold)
    counts["fp"] = sum(not entity.matched for entity in predicted)
    return counts


def take_best(seeker: Entity, others: list[Entity]) -> Entity | None:
    def rank(other: Entity) -> tuple[int, int, int]:
        return -len(seeker.unshared & other.unshared), len(other.unshared - seeker.unshared), len(other.tokens)

    best = min((other for other in others if other.unshared & seeker.unshared), key=rank, default=None)
    if best:
        seeker.matched = best.matched = True
        seeker.unshared, best.unshared = seeker.unshared - best.unshared, best.unshared - seeker.unshared
    return best


def boundary_class(gold: Entity, predicted: Entity) -> str:
    if set(predicted.tokens) < set(gold.tokens):
        return "bes"
    return "bel" if set(predicted.tokens) > set(gold.tokens) else "beo"
