/* An interpreter: Duktape runs a mixture of tasks, and compiles and runs
   functions that the script makes up.  */

#include "duktape.h"
#include "workload.h"

static const char script[] =
  "function times(n, f) { var a = []; while (n-- > 0) a.push(f()); return a; }"
  "function pick(a) { return a[roll(a.length)]; }"
  "function word() {"
  "  return times(1 + roll(4), function () {"
  "    return pick('bcdfghklmnprst') + pick('aeiou'); }).join(''); }"
  "function value(d) {"
  "  switch (roll(d > 0 ? 6 : 4)) {"
  "  case 0: return roll(100000);"
  "  case 1: return roll(1000) / 8;"
  "  case 2: return word();"
  "  case 3: return pick([true, false, null]);"
  "  case 4: return times(roll(6), function () { return value(d - 1); });"
  "  default: var o = {};"
  "    times(roll(6), function () { o[word()] = value(d - 1); }); return o; } }"
  "function expr(d) {"
  "  if (d == 0) return pick(['a', 'b', 'i', String(roll(99))]);"
  "  if (roll(6) == 0)"
  "    return '(' + expr(d - 1) + '?' + expr(d - 1) + ':' + expr(0) + ')';"
  "  return '(' + expr(d - 1) + pick(['+', '-', '*', '&', '|', '^', '<', '>>',"
  "    '===', '&&', '||']) + expr(roll(d)) + ')'; }"
  "function insert(t, k) {"
  "  if (!t) return { key: k };"
  "  if (k < t.key) t.left = insert(t.left, k);"
  "  else t.right = insert(t.right, k);"
  "  return t; }"
  "function height(t) {"
  "  return t ? 1 + Math.max(height(t.left), height(t.right)) : 0; }"
  "var tasks = ["
  "  function () { return times(10 + roll(40), word).sort().join().length; },"
  "  function () {"
  "    return JSON.stringify(JSON.parse(JSON.stringify(value(4))), null, 1)"
  "      .length; },"
  "  function () {"
  "    var f = new Function('a', 'b', 'for (var i = 0; i < 30; i++) { a = '"
  "      + expr(4) + '| 0; b ^= ' + expr(3) + '; } return a + b;');"
  "    return f(roll(99), roll(99)); },"
  "  function () {"
  "    var re = new RegExp('(' + pick('bcdfg') + '[aeiou])+|' + word(), 'g');"
  "    return times(30, word).join(' ').replace(re, function (m) {"
  "      return m.toUpperCase(); }).split(/[A-Z]+/).length; },"
  "  function () {"
  "    return height(times(20 + roll(60), function () { return roll(999); })"
  "      .reduce(insert, null)); },"
  "  function () {"
  "    var n = 0;"
  "    times(12, function () {"
  "      try { n += value(1).length.toFixed(1).length; }"
  "      catch (e) { n += e.name.length; } });"
  "    return n; }"
  "];"
  "function round() { return pick(tasks)() >>> 0; }";

static duk_context *context;

static duk_ret_t
script_roll (duk_context *caller)
{
  duk_push_uint (caller, roll (duk_get_uint (caller, 0)));
  return 1;
}

static unsigned
run_task (void)
{
  duk_get_global_string (context, "round");
  duk_call (context, 0);
  unsigned result = duk_get_uint (context, -1);
  duk_pop (context);
  return result;
}

int
main (int argc, char **argv)
{
  context = duk_create_heap_default ();
  duk_push_c_function (context, script_roll, 1);
  duk_put_global_string (context, "roll");
  duk_eval_string_noresult (context, script);
  int status = workload_main (argc, argv, run_task);
  duk_destroy_heap (context);
  return status;
}
