"""Records a provider's graded cases as an experiment against the control, for its qualification to cite."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import pydantic_core

from jurat.evaluation import data_sets, experiments, grades, records
from jurat.evaluation.experiments import CONTROL, Configuration, Design, TrialOutcome
from jurat.evaluation.grades import GivenAnswer, Grade, Measure
from jurat.evaluation.records import Evaluation, Subject
from jurat.infra.ids import VersionId
from jurat.security import AuthorizedTransaction


@dataclass(frozen=True)
class ControlCase:
    question: str
    case: grades.GradedCase
    versions: Mapping[str, VersionId]
    """The versions of the documents that it reads or labels, by name."""

    def stored(self) -> data_sets.Case:
        """Returns the case to store, without names and answers, which must not outlive a purge."""
        return data_sets.Case(
            question=self.question[:4000],
            documents=[*map(str, self.versions.values())][:1000] or None,
            category=self.case.ask or None,
            spans=[
                span.model_copy(update={"doc_id": str(self.versions[span.doc_id])})
                for answer in self.case.expected
                for span in answer.spans
            ],
        )


@dataclass(frozen=True)
class ControlledEvaluation:
    grade: Grade
    content: data_sets.DataSetContent
    outcomes: list[TrialOutcome]
    report: str

    @classmethod
    async def of(cls, measure: Measure, cases: Sequence[ControlCase]) -> "ControlledEvaluation":
        def work() -> "ControlledEvaluation":
            from jurat.evaluation.comparison import compare

            silence = [] if measure == "f1" else [GivenAnswer([], "not_mentioned")]
            pairs = [
                (_scores(measure, replace(control.case, given=silence)), _scores(measure, control.case))
                for control in cases
            ]
            groups = [tuple(it.versions.values()) or at for at, it in enumerate(cases)]
            return cls(
                grades.grade(measure, [it.case for it in cases]),
                data_sets.DataSetContent(cases=[it.stored() for it in cases]),
                [TrialOutcome(scores=it) for pair in pairs for it in pair],
                pydantic_core.to_json(compare(pairs, groups)).decode(),
            )

        return await asyncio.to_thread(work)

    async def record(
        self, auth: AuthorizedTransaction, subject: Subject, asks: Mapping[str, str]
    ) -> Evaluation:
        data = await data_sets.keep(auth, data_sets.GRADED + subject.capability, self.content, {})
        design = Design(
            data_set=data.name,
            version=data.version,
            a=Configuration(provider=CONTROL),
            b=Configuration.model_validate({"provider": subject.provider}),
            capability=subject.capability,
            task=subject.task,
        )
        experiment = await experiments.conclude(auth, design, data, self.outcomes, self.report)
        return await records.record(auth, subject, self.grade, asks, experiment)


def _scores(measure: Measure, case: grades.GradedCase) -> dict[str, float]:
    measures = grades.grade(measure, [case]).measures
    # A grade pools the items of all cases. A case alone is also right where it rightly lists nothing.
    return {"f1_by_case": measures.get("f1", float(not case.given))} if measure == "f1" else measures
