"""What each type of contract is called for people."""

from jurat.infra.phrases import Phrases

TYPE_NAMES = Phrases(
    "contract type",
    {
        "nda": "NDA",
        "saas": "SaaS",
        "data_protection": "data protection",
        "employment": "employment",
        "lease": "lease",
        "loan": "loan",
        "guarantee": "guarantee",
        "franchise": "franchise",
        "joint_venture": "joint venture",
        "acquisition": "acquisition",
        "settlement": "settlement",
        "distribution": "distribution",
        "licence": "licence",
        "construction": "construction",
        "transport": "transport",
        "supply": "supply",
        "development": "development",
        "marketing": "marketing",
        "agency": "agency",
        "services": "services",
        "collaboration": "collaboration",
        "intellectual_property": "intellectual property",
        "other": "other",
        "not_a_contract": "not a contract",
    },
)
