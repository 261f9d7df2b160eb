// The flow of a game. Every rule is left to grid-game.ts.
import { BoardView } from './board.js';
import { askPoints, askWinner, type Pair, RemoteRound, type Standing } from './rules.js';
import { elementAt, resultWords, showMessage, showPlayerNumbers, showPlayerState } from './view.js';

class GamePage {
  private readonly board = new BoardView((pair) => this.enqueue(() => this.choose(pair)));
  private readonly button = elementAt('#action');
  private finished: Standing[] = [];
  private round?: RemoteRound;
  private queue = Promise.resolve();
  private waitingMoves = 0;
  private isTicking = false;

  open(): void {
    this.button.addEventListener('click', () => this.press());
    document.addEventListener('keydown', ({ key, repeat, ctrlKey, metaKey, altKey }) => {
      if (this.round && key.toLowerCase() === 'r' && !(repeat || ctrlKey || metaKey || altKey)) this.press();
    });
    setInterval(() => this.tick(), 200);
    this.enqueue(async () => this.newGame());
  }

  private get player(): number {
    return this.finished.length + 1;
  }

  /** Moves take their turn. The bridge shows an error of the rules, and the game goes on. */
  private enqueue(move: () => Promise<void>): void {
    const showBusy = (change: number): void =>
      void (elementAt('main').ariaBusy = String((this.waitingMoves += change) > 0));
    showBusy(1);
    this.queue = this.queue
      .then(move)
      .catch(console.error)
      .finally(() => showBusy(-1));
  }

  private tick(): void {
    const { round, player } = this;
    if (!round || this.isTicking) return;
    this.isTicking = true;
    this.queue = this.queue
      .then(async () => {
        if (round === this.round) showPlayerNumbers(player, await round.standing());
        // After an error this is not reached, so that rules that hang are not asked five times a second.
        this.isTicking = false;
      })
      .catch(console.error);
  }

  /** A hasty second press must not start the next player's round, or wipe the result. */
  private press(): void {
    const pressed = this.button.textContent;
    this.enqueue(async () => {
      if (pressed !== this.button.textContent) return;
      if (this.round) await this.roll(this.round);
      else if (this.finished.length < 2) await this.startRound();
      else this.newGame();
    });
  }

  private offer(action: string): void {
    this.button.textContent = action;
    this.button.focus({ preventScroll: true });
  }

  private newGame(): void {
    this.finished = [];
    this.board.clear();
    for (const player of [1, 2]) showPlayerNumbers(player, { score: 0, time: '00:00:00' });
    showPlayerState(1, 'Next');
    showPlayerState(2, 'Waiting');
    showMessage('Player 1, are you ready?', 'Your timer runs from the moment you press Start.');
    this.offer('Start player 1');
  }

  private async startRound(): Promise<void> {
    this.round = await RemoteRound.start();
    this.isTicking = false;
    this.board.clear();
    showPlayerState(this.player, 'Playing');
    showMessage(`Go, player ${this.player}!`, 'Roll for your first square.');
    this.offer('Roll');
  }

  private async roll(round: RemoteRound): Promise<void> {
    const pair = await round.roll();
    const isOpen = !(await round.colourAt(pair));
    this.board.showRoll(pair, isOpen);
    if (await this.endsRound(round, pair)) return;
    showMessage(
      `Row ${pair[0]}, column ${pair[1]}.`,
      isOpen ? 'Colour that square.' : 'That one is coloured already. Roll again.',
    );
    if (isOpen) this.board.focus(pair);
    else this.offer('Roll');
  }

  /** Every click goes to the rules, so a mistake in them can be seen. */
  private async choose(pair: Pair): Promise<void> {
    const { round } = this;
    if (!round || !(await round.colour(pair))) return;
    const [colour, points] = [await round.colourAt(pair), await askPoints(pair)];
    this.board.paint(pair, colour, points);
    this.board.showRoll(pair);
    if (await this.endsRound(round, pair)) return;
    showMessage(`${points} ${points === 1 ? 'point' : 'points'}, in ${colour}.`, 'Roll again.');
    this.offer('Roll');
  }

  /** Shows the score, and moves on if the round is over. */
  private async endsRound(round: RemoteRound, lastPair: Pair): Promise<boolean> {
    const standing = await round.standing();
    showPlayerNumbers(this.player, standing);
    if (!standing.ending) return false;
    const [first] = this.finished;
    const winner = first && (await askWinner(first, standing));
    const ending = standing.ending === 'full-grid' ? 'The grid is full!' : 'The same roll three times!';
    this.board.showRoll(lastPair);
    this.round = undefined;
    this.finished.push(standing);
    if (first && winner !== undefined) {
      const [headline, detail] = resultWords(winner, first, standing);
      for (const player of [1, 2])
        showPlayerState(player, winner === 'tie' ? 'Tie' : winner === player ? 'Winner' : 'Done');
      showMessage(headline, `${ending} ${detail}`, 'result');
      this.offer('New game');
    } else {
      showPlayerState(1, 'Done');
      showPlayerState(2, 'Next');
      showMessage(ending, `Player 1 scored ${standing.score} in ${standing.time}. Over to player 2.`);
      this.offer('Start player 2');
    }
    return true;
  }
}

new GamePage().open();
