// SPDX-License-Identifier: GPL-2.0-only
// Usage: node --expose-gc churn.js SECONDS MILLISECONDS
// Compile a function, run it for MILLISECONDS and drop it, again and again, so that V8 reuses its code space.
const [seconds, ms] = process.argv.slice(2).map(Number);
let sum = 0;
for (let n = 0, end = Date.now() + 1000 * seconds; Date.now() < end; n++) {
	const f = new Function(`return function f${n}(x) { for (let i = 0; i < 20000; i++) x = (x * ${n % 97 + 3} + i) | 0; return x; }`)();
	for (const stop = performance.now() + ms; performance.now() < stop;)
		sum = f(sum);
	if (n % 10 == 9)
		gc();
}
