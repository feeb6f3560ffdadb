"""Why a model gave no reply."""

from jurat.infra.errors import JuratError, Unavailable


class NoModel(JuratError):
    status = 409
    code = "no-model"


class NoChosenModel(NoModel):
    """Only the operator has a model for the role, and the tenant has not chosen to use those."""


class BudgetSpent(JuratError):
    status = 429
    code = "budget-spent"


class ModelsDown(Unavailable):
    """No model answered, but at least one of the chain may answer later."""

    code = "models-down"


class ModelsRefused(JuratError):
    """No model of the chain will answer until the request, a key or an address changes."""

    status = 502
    code = "models-refused"


class RequestUnfit(ModelsRefused):
    """Every model refused this very request, and may take others."""


class NoPermittedModel(ModelsRefused):
    status = 403
    code = "no-permitted-model"


class AttemptFailed(JuratError):
    """One model's failure. The gateway collects these, and never raises them to its callers."""

    retryable = True
    opens_breaker = True
    said = ""
    """The provider's own message, which may be of the operator's account."""


class ReplyUnusable(AttemptFailed):
    """The model is healthy, but filtered its reply to this request or did not read all of it."""

    retryable = False
    opens_breaker = False


class Declined(AttemptFailed):
    """The model never began its reply, so no tokens were used."""


class RateLimited(Declined):
    opens_breaker = False
    wait_s: float | None = None
    """How long the provider asked to be left alone."""


class AccountRefused(Declined):
    """A wrong key, model name or address, or an empty account."""

    retryable = False


class RequestRefused(Declined):
    """The model rejected the request itself.

    The breaker ignores this, or one tenant could open it for all.
    """

    retryable = False
    opens_breaker = False
