// The flow of a game. Every rule is left to grid-game.ts.
import { BoardView } from './board.js';
import { askPoints, askWinner, type Pair, RemoteRound, type Standing } from './rules.js';
import {
  elementAt,
  endingWords,
  resultWords,
  showMessage,
  showPlayerScore,
  showPlayerState,
  showPlayerTime,
} from './view.js';

const TICK_MS = 200;
/** After a round or a game, the button works again once it has been left alone for this long. */
const PAUSE_MS = 1_000;

class GamePage {
  private readonly board = new BoardView((pair) => this.enqueue(() => this.choose(pair)));
  private readonly button = elementAt('#action');
  private finished: Standing[] = [];
  private round?: RemoteRound;
  private queue = Promise.resolve();
  private waitingMoves = 0;
  private pauseTimer?: ReturnType<typeof setTimeout>;

  open(): void {
    this.button.addEventListener('click', () => this.press());
    document.addEventListener('keydown', ({ key, repeat, ctrlKey, metaKey, altKey }) => {
      if (this.round && key.toLowerCase() === 'r' && !(repeat || ctrlKey || metaKey || altKey)) this.press();
    });
    this.enqueue(async () => this.newGame());
    this.tick();
  }

  private get player(): number {
    return this.finished.length + 1;
  }

  /** Moves take their turn. The bridge shows an error that is reported, and the game goes on. */
  private enqueue(move: () => Promise<void>): void {
    const showBusy = (change: number): void =>
      void (elementAt('main').ariaBusy = String((this.waitingMoves += change) > 0));
    showBusy(1);
    this.queue = this.queue
      .then(move)
      .catch((error: unknown) => {
        reportError(error);
        showMessage('That did not work.', 'The message at the top says why.');
      })
      .finally(() => showBusy(-1));
  }

  /** Slow rules are asked for the time less often, so that they leave most of the time to the player's moves. */
  private tick(): void {
    this.queue = this.queue.then(async () => {
      const startedAt = performance.now();
      await this.round?.clock().then(({ time }) => showPlayerTime(this.player, time), reportError);
      setTimeout(() => this.tick(), Math.max(TICK_MS, 2 * (performance.now() - startedAt)));
    });
  }

  /** A press that was meant for Roll must not start the next player's round, or wipe the result. */
  private press(): void {
    if (this.button.ariaDisabled === 'true') return this.pause();
    const pressed = this.button.textContent;
    this.enqueue(async () => {
      if (pressed !== this.button.textContent) return;
      if (this.round) return this.roll(this.round);
      if (this.finished.length < 2) return this.startRound();
      this.newGame();
      this.pause();
    });
  }

  private pause(): void {
    clearTimeout(this.pauseTimer);
    this.button.ariaDisabled = 'true';
    this.pauseTimer = setTimeout(() => (this.button.ariaDisabled = 'false'), PAUSE_MS);
  }

  private offer(action: string): void {
    this.button.textContent = action;
    this.button.focus({ preventScroll: true });
  }

  private newGame(): void {
    this.finished = [];
    this.board.clear();
    for (const player of [1, 2]) {
      showPlayerScore(player, 0);
      showPlayerTime(player, '00:00:00');
    }
    showPlayerState(1, 'Next');
    showPlayerState(2, 'Waiting');
    showMessage('Player 1, are you ready?', 'Your timer runs from the moment you press Start.');
    this.offer('Start player 1');
  }

  private async startRound(): Promise<void> {
    this.round = await RemoteRound.start();
    this.board.clear();
    showPlayerState(this.player, 'Playing');
    showMessage(`Go, player ${this.player}!`, 'Roll for your first square.');
    this.offer('Roll');
  }

  private async roll(round: RemoteRound): Promise<void> {
    const pair = await round.roll();
    this.board.showRoll(pair);
    if (await this.endsRound(round)) return;
    const isOpen = !(await round.colourAt(pair));
    this.board.showRoll(pair, isOpen);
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
    this.board.showRoll(pair);
    const colour = await round.colourAt(pair);
    this.board.paint(pair, colour);
    const points = await askPoints(pair);
    this.board.paint(pair, colour, points);
    if (await this.endsRound(round)) return;
    showMessage(`${points} ${points === 1 ? 'point' : 'points'}, in ${colour}.`, 'Roll again.');
    this.offer('Roll');
  }

  /** Shows the score, and moves on if the round is over. */
  private async endsRound(round: RemoteRound): Promise<boolean> {
    const standing = await round.standing();
    showPlayerScore(this.player, standing.score);
    showPlayerTime(this.player, standing.time);
    if (!standing.ending) return false;
    const [first] = this.finished;
    const ending = endingWords(standing.ending, round);
    this.round = undefined;
    this.finished.push(standing);
    if (first) await this.announce(ending, first, standing);
    else {
      showPlayerState(1, 'Done');
      showPlayerState(2, 'Next');
      showMessage(ending, `Player 1 scored ${standing.score} in ${standing.time}. Over to player 2.`);
    }
    this.offer(first ? 'New game' : 'Start player 2');
    this.pause();
    return true;
  }

  /** If `decideWinner` fails, the bridge says why, and the game ends without a winner. */
  private async announce(ending: string, first: Standing, second: Standing): Promise<void> {
    const winner = await askWinner(first, second).catch(() => undefined);
    const [headline, detail] = resultWords(winner, first, second);
    for (const player of [1, 2])
      showPlayerState(player, winner === 'tie' ? 'Tie' : winner === player ? 'Winner' : 'Done');
    showMessage(headline, `${ending} ${detail}`, 'result');
  }
}

new GamePage().open();
