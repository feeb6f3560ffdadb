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
