// A little of much of JavaScript.
function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
var o = { a: 1, get b() { return this.a << 3; } }, out = [fib(7)];
for (var k in o) out.push(k + "=" + o[k]);
try { null.x; } catch (e) { out.push(e.name); } finally { delete o.a; }
try { eval("1 +* 2"); } catch (e) { out.push(e.name); }
switch (typeof o.b) { case "number": out.push(isNaN(o.b)); break; default: out.push(0); }
out.push(JSON.stringify(JSON.parse('{"p":[1.5e3,true,null,"\\n\\u03bb"]}'), null, 2));
out.push("one two three".replace(/(\w+) (t[a-z]*?)\b/gi, "$2 $1").split(/\s+|,/));
out.push([3, 1, 2].sort().map(function (x) { return (x / 3).toFixed(2); }).reverse());
out.push(encodeURIComponent("a b/c"), parseInt("-0x1f"), Date.UTC(2000, 1, 29), 1e21 + "");
print(out.join("\n"));
