from jurat.models import ModelUnavailable
from serve.models import run_together


def test_a_batch_runs_each_model_once_and_gives_each_request_its_own():
    runs, missing = [], ModelUnavailable("no such model")

    def run(model, items):
        runs.append(model)
        if model == "broken":
            raise missing
        return [f"{model}:{item}" for item in items]

    requests = [("en", [1, 2]), ("broken", [3]), ("zh", [4]), ("en", []), ("en", [5])]
    assert run_together(requests, run) == [["en:1", "en:2"], missing, ["zh:4"], [], ["en:5"]]
    assert runs == ["en", "broken", "zh"]
