// Waits in an event loop and not in a read, and echoes what is typed by itself.
const terminal = require("node:readline").createInterface(process.stdin, process.stdout);

/** @param {string} before */
function turn(before) {
  terminal.question(before ? "What is your next move? " : "What is your move? ", (move) => {
    const board = before + move;
    const mine = "O".repeat(board.length < 3 ? 1 : 6 - board.length);
    console.log(`The board is ${board}.`);
    if (mine) console.log(`I play ${mine}.\nThe board is ${board}${mine}.`);
    if (board.length < 3) return turn(board + mine);
    console.log(mine ? "I win!" : "You win!");
    terminal.close();
  });
}

turn("");
