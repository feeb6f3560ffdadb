"""Real replies of granite-3.3-2b-instruct (Q4_0, on llama.cpp), by name.

They are about the sample contracts, or a few sentences of contracts in CUAD (The Atticus Project, CC BY 4.0).
"""

import json
from pathlib import Path

GRANITE = json.loads(Path(__file__).with_name("granite_replies.json").read_bytes())
