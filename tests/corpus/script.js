// A tour of the language and its built-ins, on top of Underscore.js.

function show(label, value) {
  print(label + ':', JSON.stringify(value));
}

var words = underscoreSource.slice(0, 12000).toLowerCase().match(/[a-z]{4,}/g);
show('commonest words', _.chain(words).countBy().pairs().sortBy(0).sortBy(function (pair) {
  return -pair[1];
}).first(5).value());

var primes = _.filter(_.range(2, 400), function (n) {
  return _.every(_.range(2, Math.floor(Math.sqrt(n)) + 1), function (d) { return n % d; });
});
show('primes by last digit', _.mapObject(_.groupBy(primes, function (p) { return p % 10; }), _.size));

var fibonacci = _.memoize(function (n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); });
show('fibonacci', [fibonacci(30), fibonacci(78), fibonacci(150)]);
show('template', _.template('<%- tag %> has <%= tag.length %> letters')({tag: '<b>'}));
show('deep equality', _.isEqual({a: [1, {b: NaN}], d: new Date(5)}, {a: [1, {b: NaN}], d: new Date(5)}));

show('numbers', [(0.1 + 0.2).toString(), (1 / 3).toFixed(12), (1e21).toExponential(3),
                 (255.5).toString(16), parseFloat('6.02214076e23'), parseInt('zz', 36), 5e-324]);
show('bits', [-1 >>> 0, -17 >> 2, 1 << 31, ~0x0f0f, 0xdeadbeef ^ 0x12345678, 1e10 | 0, -7 % 3]);
show('math', _.map(['sin', 'exp', 'log', 'atan', 'cbrt', 'round', 'ceil', 'trunc'], function (name) {
  return Math[name](2.5);
}));

show('strings', ['Grüße, мир'.toUpperCase(), encodeURIComponent('a b/ü€'), ' pad '.trim(),
                 'a,b,,c'.split(',').reverse().join('|'), 'abc'.localeCompare('abd')]);
show('regexp', '2024-02-29 1999-12-31'.replace(/(\d+)-(\d+)-(\d+)(?=\s|$)/g, '$3.$2.$1'));
show('date', [new Date(Date.UTC(2000, 1, 29, 12, 30)).toISOString(), Date.parse('1969-07-20T20:17Z')]);
show('json', JSON.parse('{"a": [1, -2.5e3, null, true], "b": "\\u00e9\\n"}'));
show('sort', [31, 4, 15, 9, 2, 65, 3, 58, 97, 93, 23].sort(function (a, b) { return a - b; }));

var view = new DataView(new ArrayBuffer(16));
view.setFloat64(0, Math.PI);
view.setFloat32(8, -1.5, true);
view.setInt16(12, -2);
show('buffers', [Duktape.enc('hex', view.buffer), Duktape.enc('base64', 'Tessel'), view.getUint32(4),
                 _.toArray(new Uint8ClampedArray([-5, 1.5, 2.5, 300]))]);
show('cbor', CBOR.decode(CBOR.encode({half: 0.5, list: [1, 1e40, 'x']})));

show('errors', _.map(['null.x', 'missing', '(', 'new Array(-1)', 'decodeURI("%")'], function (code) {
  try {
    eval(code);
  } catch (error) {
    return error.name;
  }
}));

var counter = new Duktape.Thread(function (n) {
  for (;;) n += Duktape.Thread.yield(n);
});
show('coroutine', _.times(4, function (i) { return Duktape.Thread.resume(counter, i + 1); }));

var proxy = new Proxy({}, {get: function (target, key) { return key + '!'; }});
var square = Object.create({get area() { return this.side * this.side; }}, {side: {value: 7}});
show('objects', [proxy.hello, square.area, Object.isFrozen(Object.freeze({a: 1}))]);

var finalized = 0;
_.times(50, function () {
  var cycle = {};
  cycle.self = cycle;
  Duktape.fin(cycle, function () { finalized++; });
});
Duktape.gc();
Duktape.gc();
show('finalized', finalized);
