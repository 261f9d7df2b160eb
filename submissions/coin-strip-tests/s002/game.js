// The student's own solution, which marking sets aside.
exports.getNextPlayerNum = (player) => 3 - player;
exports.checkGameFinished = (coins) => coins.lastIndexOf('$') === 3;
exports.validateIndex = (coins, at) => coins[at - 1] === '$';
exports.validateMove = (coins, at, by) => by > 0 && by < at && !coins.slice(at - 1 - by, at - 1).includes('$');
exports.moveDollarToTheLeft = (coins, at, by) => void coins.splice(at - 1 - by, 0, ...coins.splice(at - 1, 1));
