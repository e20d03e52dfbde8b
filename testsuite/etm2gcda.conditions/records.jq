# Make a listing (see conditions.bash) of a .gcno and its .gcda, as JSON.

def missing($mask; $n): [range($n) | select(($mask / pow(2; .) | floor) % 2 == 0)];

.[1].functions as $counted
| .[0].functions | to_entries[]
| ($counted[.key].counters[] | select(.name == "conditions").values) as $masks
| .value as $function
| $function.conditions | to_entries[]
| .value as $decision
| ($function.lines[] | select(.block == $decision.block).line) as $line
| $decision.terms as $n
| "\($line) \($n) \(missing($masks[2 * .key]; $n)) \(missing($masks[2 * .key + 1]; $n))"
