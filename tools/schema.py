"""Write workflow/schemas/config.schema.yaml from the config's model: `make schema`."""

import yaml

from overfitlab.core.paths import PROJECT
from overfitlab.plan.config import json_schema

text = yaml.safe_dump(json_schema(), sort_keys=False, allow_unicode=True, default_flow_style=None)
header = "# Written by `make schema` from plan/config.py.\n"
(PROJECT / "workflow/schemas/config.schema.yaml").write_text(header + text, encoding="utf-8")
