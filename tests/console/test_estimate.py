"""A review with a chat model, in the browser."""

from tests.matters.deals import opened
from tests.matters.test_chat_reviews import LONG, reading


def test_a_review_waits_with_its_cost_until_it_is_started(admin, jurat, model):
    model.script, matter = reading, opened(jurat, LONG)
    tokens = matter.estimate(wait=60).prompt_tokens
    model.requests.clear()
    admin.go("/matters/deal")
    admin.press("Review again")
    admin.sees(f"about {tokens:,} tokens. Requests: 2.")
    admin.inspect("a review's cost")
    assert not model.requests
    admin.press("Start the review")
    admin.get_by_role("row", name="cedar.txt").get_by_role("gridcell", name="Found").first.click()
    admin.sees("and not the whole text")
