"""Write random.c, a program of random decisions in random statements, and print
the listing that the definition of masking MC/DC gives for its run.

Usage: random-decisions.py SEED
"""

import random
import sys

N_DECISIONS = 150
STATEMENTS = [
    "if (%s) sink++;", "if (%s) sink++; else sink--;", "if (%s) ; else sink--;",
    "if (%s) return; sink++;", "if (%s) goto out; sink++; out: sink--;", "sink = %s;",
    "while (%s) { sink++; break; }", "for (; %s; sink++) if (sink) break;",
    "sink = (%s) ? f (1) : f (2);",
    "for (int i = 0; i < 1; i++) { if (%s) continue; f (0); }",
    "do { if (%s) break; sink++; } while (0); sink--;", "f (%s);",
]
OPERANDS = ["v[%d]", "f (v[%d])", "v[%d] > 0", "1LL * v[%d] == 1"]


def make_tree(first, n):
    """A tree is a term's number, or (operator, left, right); each with a negation."""
    if n == 1:
        return random.random() < 0.3, first
    n_left = random.randint(1, n - 1)
    operands = make_tree(first, n_left), make_tree(first + n_left, n - n_left)
    return random.random() < 0.2, (random.choice(["&&", "||"]), *operands)


def text_of(tree):
    is_negated, node = tree
    text = random.choice(OPERANDS) % node if isinstance(node, int) \
        else f"{text_of(node[1])} {node[0]} {text_of(node[2])}"
    return f"{'!' * is_negated}({text})"


def evaluate(tree, vector, is_inverted=False):
    """Return TREE's value, with each ! moved into the terms, and its unmasked outcomes."""
    is_negated, node = tree
    is_inverted ^= is_negated
    if isinstance(node, int):
        value = bool(vector[node]) ^ is_inverted
        return value, {(node, value)}
    short_circuit = (node[0] == "||") ^ is_inverted
    value, left = evaluate(node[1], vector, is_inverted)
    if value == short_circuit:
        return value, left
    value, right = evaluate(node[2], vector, is_inverted)
    return value, right if value == short_circuit else left | right


random.seed(int(sys.argv[1]))
lines = ["static volatile int sink;", "static int f (int value) { return value; }"]
calls = []
for index in range(N_DECISIONS):
    n_terms = random.randint(2, 8)
    tree = make_tree(0, n_terms)
    # Any other decision of the statement gets a line of its own.
    statement = (random.choice(STATEMENTS) % text_of(tree)).replace("if (sink)", "\nif (sink)")
    line = len(lines) + 1
    lines += f"static void d{index} (const int *v) {{ {statement} }}".split("\n")
    covered = set()
    for _ in range(random.randint(1, 5)):
        vector = [random.getrandbits(1) for _ in range(n_terms)]
        covered |= evaluate(tree, vector)[1]
        calls.append(f"d{index} ((int[]) {{ {str(vector)[1:-1]} }});")
    print(line, n_terms, *(str([term for term in range(n_terms) if (term, value) not in covered])
                           .replace(" ", "") for value in (True, False)))
with open("random.c", "w", encoding="utf-8") as out:
    print(*lines, "int main (void) { sink = 1000;", *calls, "}", sep="\n", file=out)
