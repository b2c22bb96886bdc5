// SPDX-License-Identifier: GPL-2.0-only
// Usage: perf script --ns -F time,ip,sym,dso | node churn-score.js JITDUMP
// Print the number of JIT samples, and the shares with the jitdump's name, with another and with none.
const fs = require('fs');
const dump = fs.readFileSync(process.argv[2]), loads = [], counts = [0, 0, 0];
const CODE_LOAD = 0;

for (let at = dump.readUInt32LE(8); at + 56 < dump.length; at += dump.readUInt32LE(at + 4)) {
	if (dump.readUInt32LE(at) != CODE_LOAD)
		continue;
	const [time, start, size] = [8, 32, 40].map(offset => Number(dump.readBigUInt64LE(at + offset)));
	loads.push({ time, start, end: start + size, name: dump.toString('utf8', at + 56, dump.indexOf(0, at + 56)) });
}
loads.reverse();
for (const [, seconds, ip, name] of fs.readFileSync(0, 'utf8').matchAll(/^ *([\d.]+): +(\w+) (.*) \(\/tmp\/perf-/gm)) {
	const time = seconds * 1e9, address = parseInt(ip, 16);
	const load = loads.find(load => load.time <= time && load.start <= address && address < load.end);
	counts[name == '[unknown]' ? 2 : name == load?.name ? 0 : 1]++;
}
const all = counts[0] + counts[1] + counts[2];
console.log([all, ...counts.map(count => `${(100 * count / all).toFixed(1)}%`)].join(' | '));
