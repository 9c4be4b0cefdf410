const [a, b] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
if (a < 0) throw new RangeError("negative"); // crash
console.log(a + b);
