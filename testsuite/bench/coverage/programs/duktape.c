/* The Duktape JavaScript engine on a script that touches much of the
   language.  Nothing may depend on the time or on an address.  */

#define DUK_COMPILING_DUKTAPE
#include "duk_config.h"
#undef DUK_USE_LITCACHE_SIZE
#undef DUK_USE_DATE_GET_NOW
#define DUK_USE_DATE_GET_NOW(context) 1e12
#undef DUK_USE_GET_MONOTONIC_TIME
#include "duktape-engine.c"

static const char script[]
    = "function fib (n) { return n < 2 ? n : fib (n - 1) + fib (n - 2); }\n"
      "var out = [fib (7)], o = { a: 1, get b () { return this.a << 3; } };\n"
      "for (var k in o) out.push (k + '=' + o[k]);\n"
      "try { null.x; } catch (e) { out.push (e.name); } finally { o.c = 2; }\n"
      "try { eval ('1 +* 2'); } catch (e) { out.push (e.name); }\n"
      "out.push (JSON.stringify (JSON.parse ('{\"p\":[1.5,true,\"\\\\n\"]}')));\n"
      "out.push ('one two three'.replace (/(\\w+) (t[a-z]*)/g, '$2 $1'));\n"
      "out.push ([1, 2, 3, 4].map (function (x) { return x / 3; })\n"
      "  .filter (function (x) { return x > 0.5; }).reverse ().join ('|'));\n"
      "l: for (var i = 0; i < 6; i++) switch (i % 3) {\n"
      "  case 0: continue l; case 1: out.push (typeof i); break;\n"
      "  default: out.push ((i * 1e21).toString (), i.toFixed (2)); }\n"
      "out.push (encodeURIComponent ('\\u00e9 &'), parseInt ('ff', 16));\n"
      "out.push (new Date (0).toISOString (), 'a,b'.toUpperCase ().split (','));\n"
      "var bytes = new Uint8Array (8); bytes[2] = 300;\n"
      "out.push (bytes[2], Duktape.enc ('base64', bytes), Math.max (1, 2));\n"
      "out.join (' ');\n";

int
main (void)
{
  duk_context *context = duk_create_heap_default ();
  int status = duk_peval_string (context, script);
  puts (duk_safe_to_string (context, -1));
  duk_destroy_heap (context);
  return status;
}
