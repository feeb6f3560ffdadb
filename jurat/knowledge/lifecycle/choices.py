"""What a collection asks for, over the operator's defaults."""

from pydantic import BaseModel, Field

from jurat.infra.errors import InvalidInput
from jurat.infra.settings import Settings
from jurat.knowledge.spec import DEFAULT_EMBEDDERS, DEFAULT_RERANKERS, ModelPair, Spec


def default_spec(settings: Settings) -> Spec:
    return Spec(embedders=DEFAULT_EMBEDDERS.overridden(settings.embedder_en, settings.embedder_zh))


def rerankers(settings: Settings) -> ModelPair:
    return DEFAULT_RERANKERS.overridden(settings.reranker_en, settings.reranker_zh)


def offered_embedders(settings: Settings) -> list[str]:
    defaults = default_spec(settings).embedders
    return list(dict.fromkeys([defaults.en, defaults.zh, *settings.allowed_embedders]))


class SpecRequest(BaseModel, frozen=True, extra="forbid"):
    """A collection's processing options. A field left out follows the operator's default as it changes."""

    ocr: bool | None = None
    chunk_size: int | None = Field(default=None, ge=100, le=4000)
    embedder_en: str | None = None
    embedder_zh: str | None = None
    triples: bool | None = None

    def check(self, offered: list[str]) -> None:
        # Otherwise any tenant could make the server download a model, or read a folder as one.
        for name in (self.embedder_en, self.embedder_zh):
            if name is not None and name not in offered:
                raise InvalidInput(
                    f"The embedder {name!r} is not offered here. Choose from {', '.join(offered)},"
                    " or ask the operator to add it to JURAT_ALLOWED_EMBEDDERS."
                )


class SpecChoices(SpecRequest, frozen=True):
    parser: int | None = None
    """Set only by a rollback to an earlier release's parser, whose texts are then used again."""

    @classmethod
    def restoring(cls, spec: Spec, defaults: Spec) -> "SpecChoices":
        return cls(
            parser=None if spec.parser == defaults.parser else spec.parser,
            ocr=spec.ocr,
            triples=spec.triples,
            chunk_size=spec.chunk_size,
            embedder_en=spec.embedders.en,
            embedder_zh=spec.embedders.zh,
        )

    def over(self, defaults: Spec) -> Spec:
        embedders = defaults.embedders.overridden(self.embedder_en, self.embedder_zh)
        chosen = self.model_dump(include={"parser", "ocr", "chunk_size", "triples"}, exclude_none=True)
        return defaults.model_copy(update={**chosen, "embedders": embedders})
