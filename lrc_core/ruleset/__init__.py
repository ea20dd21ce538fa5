"""From YAML to a validated `Ruleset`, finding and configuring the rules that it names."""
