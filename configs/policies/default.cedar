// A tenant's policy until an owner replaces it. It holds `forbid` rules only.

@id("a model that has read untrusted content needs approval to write")
forbid (principal, action == Action::"call", resource)
when { resource.effect_class != "READ_ONLY" && context.proposed_by_model && context.read_untrusted }
unless { context.approved };

@id("confidential text does not fail over from the tenant's models to the operator's")
forbid (principal, action == Action::"send", resource)
when { context.classification == "confidential" && resource.owner == "operator" && resource.fallback };

@id("confidential text goes to no member's own provider")
forbid (principal, action == Action::"send", resource)
when { context.classification == "confidential" && resource.personal };

@id("restricted text goes only to the model that Jurat serves")
forbid (principal, action == Action::"send", resource)
when { context.classification == "restricted" && resource.owner != "served" };

// A document is "withheld" once it is deleted or marked no-recall.
@id("withheld text goes to no model")
forbid (principal, action == Action::"send", resource)
when { context.classification == "withheld" };

@id("a run that has read restricted or withheld text needs approval to call out")
forbid (principal, action == Action::"call", resource)
when { resource.outbound && context.classifications.containsAny(["restricted", "withheld"]) }
unless { context.approved };
