import { rollDice } from './dice.js';

// Write the game here. Call rollDice once for each press of Roll.
console.log(rollDice);
