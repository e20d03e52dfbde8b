// Many short, mixed jobs on data made from the seed scriptArgs[0], so that the
// interpreter, its compiler, its libraries and its collector are all hot.

var seed = Number(scriptArgs[0]);
function random(n) {
  seed = (seed * 16807) % 2147483647;
  return (seed >> 4) % n;
}

function word() {
  var text = "";
  for (var i = 3 + random(5); i > 0; i--) text += String.fromCharCode(97 + random(26));
  return text;
}

function Account(name) { this.name = name; this.history = []; }
Account.prototype.pay = function (amount) {
  if (amount > 90) throw new RangeError(this.name + " cannot pay " + amount);
  this.history.push(amount);
};

var jobs = [
  function () {
    var list = [];
    for (var i = 5 + random(6); i > 0; i--) list.push(random(1000));
    list.sort(function (a, b) { return a - b; });
    return list.map(function (x) { return x >> 1; }).join("-").length;
  },
  function () {
    var text = [word(), word(), word()].join(" ");
    return text.replace(/[aeiou]+/g, "<$&>").toUpperCase().split(" ")[1].length;
  },
  function () {
    var record = { id: random(500), tags: [word(), word()], share: random(64) / 8 };
    var copy = JSON.parse(JSON.stringify(record)), n = 0;
    for (var key in copy) n += key.length + String(copy[key]).length;
    return n;
  },
  function () {
    return new Function("n", "var s = 0; while (n-- > 0) s += n % " + (2 + random(5))
      + " ? n : '" + word() + "'.length; return s;")(random(12));
  },
  function () {
    var account = new Account(word());
    try {
      for (var i = 0; i < 6; i++) account.pay(random(100));
    } catch (error) {
      return error.message.length;
    }
    return account.history.reduce(function (a, b) { return a + b; }, 0);
  }
];

var total = 0;
for (var round = 0; round < 500; round++)
  total = (total * 3 + jobs[random(jobs.length)]()) % 1000003;
print(total);
