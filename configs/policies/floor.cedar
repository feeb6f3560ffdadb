// The most that any tenant allows. A tenant's own policy can only forbid more.

permit (principal, action == Action::"read", resource);

permit (principal, action in [Action::"write", Action::"approve"], resource)
when { principal.role != "viewer" };

permit (
    principal,
    action in [Action::"configure", Action::"manage_members", Action::"reconcile", Action::"read_audit"],
    resource
)
when { ["admin", "owner"].contains(principal.role) };

permit (principal, action in [Action::"manage_owners", Action::"manage_policy"], resource)
when { principal.role == "owner" };

permit (principal, action == Action::"call", resource)
when { principal.role != "viewer" || resource.effect_class == "READ_ONLY" };

permit (principal, action in [Action::"recover", Action::"lease", Action::"send"], resource);

@id("a high-risk call needs approval")
forbid (principal, action == Action::"call", resource)
when { resource.effect_class == "IRREVERSIBLE_OR_HIGH_RISK" }
unless { context.approved };

// These two are here so that no stored policy lacks them. A policy's `exempt_tools` lifts them for a tool.
@id("a model that has read a document needs approval to send its own words out")
forbid (principal, action == Action::"call", resource)
when { resource.outbound && context.sends_model_text && context.read_document }
unless { context.approved || context.exempt };

// Every other tool goes where an administrator pointed it. This one goes wherever a planted sentence says.
@id("a model that has read untrusted content needs approval to choose an address")
forbid (principal, action == Action::"call", resource == Tool::"web_fetch")
when { context.sends_model_text && context.read_untrusted }
unless { context.approved || context.exempt };
