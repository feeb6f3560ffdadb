"""The names of the places whose law a contract commonly chooses."""

import re

_STATES = (
    "Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, District of Columbia, "
    "Florida, Georgia, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, "
    "Massachusetts, Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada, New Hampshire, "
    "New Jersey, New Mexico, New York, North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania, "
    "Puerto Rico, Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, "
    "Washington, West Virginia, Wisconsin, Wyoming, Alberta, British Columbia, Manitoba, New Brunswick, "
    "Newfoundland and Labrador, Nova Scotia, Ontario, Prince Edward Island, Quebec, Saskatchewan, "
    "Australian Capital Territory, New South Wales, Queensland, South Australia, Tasmania, Victoria, "
    "Western Australia"
)
_COUNTRIES = (
    "Austria/Austrian, Belgium/Belgian, Bermuda, Brazil/Brazilian, British Virgin Islands, Cayman Islands, "
    "Czech Republic/Czech, Denmark/Danish, England, England and Wales/English/England & Wales, "
    "Estonia/Estonian, Finland/Finnish, France/French, Germany/German, Greece/Greek, Hong Kong, "
    "Hungary/Hungarian, India/Indian, Indonesia/Indonesian, Ireland/Irish, Israel/Israeli, Italy/Italian, "
    "Japan/Japanese, Luxembourg, Malaysia/Malaysian, Mexico/Mexican, Netherlands/Dutch, New Zealand, "
    "Northern Ireland, Norway/Norwegian, People's Republic of China/PRC/P.R.C/P.R. China/China/Chinese, "
    "Philippines/Philippine, Poland/Polish, Portugal/Portuguese, Romania/Romanian, Russia/Russian/Russian "
    "Federation, Scotland/Scots/Scottish, Singapore, South Africa/South African, Republic of Korea/South "
    "Korea/Korea/Korean, Spain/Spanish, Sweden/Swedish, Switzerland/Swiss, Taiwan/Republic of China, "
    "Thailand/Thai, Turkey/Turkish, United Arab Emirates/UAE, United Kingdom/UK, Vietnam/Vietnamese"
)
FEDERATIONS = ("United States", "Canada", "Australia")
"""A clause that names one of these and one of its states chooses the state's law."""
_NAMES = {
    spelling.lower(): entry.partition("/")[0]
    for entry in (
        *f"{_STATES}, {_COUNTRIES}".split(", "),
        "Quebec/Québec",
        "United States/United States of America/USA/U.S.A/U.S",
        "Canada/Canadian",
        "Australia/Australian",
    )
    for spelling in entry.split("/")
}
PLACE = rf"\b(?:{'|'.join(map(re.escape, sorted(_NAMES, key=len, reverse=True)))})\b"
"""A pattern for a known place, or its adjective, in folded text."""


def place_name(written: str) -> str:
    """Returns the usual name of a place that `PLACE` matched."""
    return _NAMES[written]
