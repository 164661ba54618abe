# Poolcast rewrites this file, so comments do not last. You may edit its values.
format: 1
me: Sam
rivals: 5
local_team: Spain
shifts: {}
absent: []
aliases: {Nippon: Japan}
pins: []
void:
- {contestant: Elli, question: champion}
