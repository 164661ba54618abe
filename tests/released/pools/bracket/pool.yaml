# Poolcast rewrites this file, so comments do not last. You may edit its values.
format: 1
me: Sam
shifts: {}
absent: []
aliases: {}
pins: []
void: []
