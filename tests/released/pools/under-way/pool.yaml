# Poolcast rewrites this file, so comments do not last. You may edit its values.
format: 1
me: Sam
rivals: 12
shifts: {Australia: -40.0}
absent: []
aliases: {}
pins: [champion=Japan]
void:
- {contestant: Bo, question: 'score:Kuwait v Oman'}
